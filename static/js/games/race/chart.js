import { h } from "../../lib/dom.js";
import { nameOf, seconds, t } from "../../lib/i18n.js";
import { speedOf } from "./racers.js";

/** @import {Standing} from "../typing/types.js" */
/** @import {MatchOver, Story} from "./types.js" */

// So many lines have a look and a name of their own. The others are a faint crowd behind them.
const NAMED = 5;
// A speed over less time than this says more about the start than about the typist.
const SETTLING_MS = 1000;
const ROWS = 4;

/** @param {string} tag @param {Record<string, string>} attributes @param {Element[]} children */
function svg(tag, attributes, ...children) {
  const el = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) el.setAttribute(name, value);
  el.append(...children);
  return el;
}

/** The speed so far at each time, as `[ms, speed]`. @param {Story} story @param {string} unit */
function curveOf({ pace }, unit) {
  const from = Math.min(SETTLING_MS, (pace.at(-1)?.[0] ?? 0) / 4);
  return pace.filter(([ms]) => ms > from).map(([ms, , score]) => [ms, speedOf(score, ms, unit)]);
}

/** @param {number[][]} curve @param {number} ms */
function speedAt(curve, ms) {
  const next = curve.findIndex(([at]) => at >= ms);
  if (next < 1) return curve.at(next)?.[1] ?? 0;
  const [[from, low], [to, high]] = [curve[next - 1], curve[next]];
  return low + ((high - low) * (ms - from)) / (to - from);
}

/** Everyone's speed over the race, with the slips marked. @param {MatchOver} over @param {string} me */
export function speedChart({ standings, runs = {}, unit = "wpm" }, me) {
  const mine = (/** @type {Standing} */ { player }) => Number(player === me);
  const lines = [...standings]
    .sort((a, b) => mine(b) - mine(a))
    .filter(({ player, score }) => score > 0 && runs[player])
    .map((entry) => ({ entry, slips: runs[entry.player].slips, curve: curveOf(runs[entry.player], unit) }))
    .filter(({ curve }) => curve.length > 1);
  if (lines.length === 0) return undefined;
  const named = lines.slice(0, NAMED);
  const length = Math.max(...lines.map(({ curve }) => curve[curve.length - 1][0]));
  const fastest = Math.max(...named.flatMap(({ curve }) => curve.map(([, speed]) => speed)));
  const top = ROWS * 5 * Math.ceil((fastest + 1) / ROWS / 5);
  const [x, y] = [
    (/** @type {number} */ ms) => (100 * ms) / length,
    (/** @type {number} */ at) => 100 - (100 * at) / top,
  ];
  const look = (/** @type {number} */ index) => (index < NAMED ? `line-${index}` : "line-other");

  const drawn = lines.map(({ curve }, index) => {
    const points = curve.map(([ms, speed]) => `${x(ms).toFixed(2)},${y(speed).toFixed(2)}`).join(" ");
    return svg("polyline", { class: look(index), points });
  });
  const marks = named.flatMap(({ slips, curve }, index) =>
    slips.map((ms) => {
      const mark = h("i", `slip ${look(index)}`, "✕");
      const at = Math.min(Math.max(ms, curve[0][0]), curve[curve.length - 1][0]);
      Object.assign(mark.style, { left: `${x(at)}%`, top: `${y(speedAt(curve, at))}%` });
      return mark;
    }),
  );
  const heading = t("race.chart", { unit: t(`column.${unit}`) });
  const scale = Array.from({ length: ROWS + 1 }, (_, row) => h("span", {}, String(top - (row * top) / ROWS)));
  const picture = h(
    "div",
    { class: "graph", role: "img", "aria-label": heading },
    h("div", "scale", ...scale),
    h("div", "plot", svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...drawn.reverse()), ...marks),
    h("div", "times", ...[0, length / 2, length].map((ms) => h("span", {}, seconds(ms, length < 10_000 ? 1 : 0)))),
  );
  const legend = named.map(({ entry }, index) => {
    const sample = svg("svg", { "aria-hidden": "true" }, svg("polyline", { class: look(index), points: "0,4 28,4" }));
    return h("li", {}, sample, h("bdi", {}, nameOf(entry)));
  });
  const key = marks.length > 0 && h("li", "muted", `✕ ${t("race.slip")}`);
  return h("div", "stack pace", h("h3", {}, heading), picture, h("ul", "legend", ...legend, key));
}
