// The results of a race, with its chart.
import { optional, pageLink } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { nameOf, seconds, t, tOr } from "../../lib/i18n.js";
import { verdict } from "../../ui/standings.js";
import { bestNote, figure, placeOf, practiseButton, resultOf, standingsCard, unrankedNote } from "../typing/results.js";
import { practice } from "./card.js";
import { endingOf, speedOf } from "./racers.js";
import { forBests, keepRace, lossNote } from "./run.js";

/** @import {Session} from "../../types.js" */
/** @import {Standing} from "../typing/types.js" */
/** @import {Context, MatchOver, Story} from "./types.js" */

const [MOST_SLOW, MOST_MISSED] = [5, 12];

/** Rounded down, so that 100 means no slip. @param {Standing} entry */
const percent = ({ accuracy }) => (typeof accuracy === "number" ? `${Math.floor(accuracy)}%` : "");

/** @param {Context} context @param {MatchOver} over */
export function results(context, over) {
  const { me, room, session } = context;
  const { standings, unit = "wpm" } = over;
  const timed = Boolean(room.settings.seconds);
  const own = standings.find(({ player }) => player === me);
  const ending = (/** @type {Standing} */ { reason = "" }) => endingOf(reason, timed);
  const skips = (/** @type {Standing} */ { misses = 0 }) => (timed ? 0 : misses);
  const everyone = standingsCard(context, over, {
    [unit]: ({ speed = 0 }) => String(Math.round(speed)),
    accuracy: percent,
    // All have the same time in a timed race, and all who finish without skipping have the same characters.
    characters: ({ score }) => (timed || standings.some(skips) ? String(score) : ""),
    time: ({ ms = 0 }) => (timed ? "" : seconds(ms, 2)),
    result(entry) {
      const result = resultOf({ ...entry, reason: /cleared|time_up/.test(ending(entry)) ? "" : entry.reason });
      return [skips(entry) && t("race.skipped", { count: skips(entry) }), result].filter(Boolean).join(" · ");
    },
  });
  const details = h("div", own && session ? "details" : "details card");
  // A replay has the whole record already.
  const record = over.runs ? Promise.resolve(over) : optional(`matches/${encodeURIComponent(over.match)}`);
  record.then((found) => {
    const { runs = {} } = /** @type {MatchOver | null} */ (found) ?? {};
    fill(details, speedChart({ ...over, runs }, me), session && wordsToPractise(session, runs[me]));
  });
  const outcome = verdict(context, over);
  if (!own || !session) {
    const el = h("div", "stack", everyone, details);
    return { title: outcome, summary: t("players", { count: standings.length }), el };
  }

  const previousBest = keepRace(over.match, room.settings, session);
  const lost = lossNote(over.match, own);
  const personal = h(
    "section",
    "card stack personal",
    h("h2", "unseen", t("results.yours")),
    h(
      "dl",
      "figures large",
      figure(
        `column.${unit}`,
        own.score ? Math.round(own.speed ?? 0) : "–",
        bestNote("speed", forBests(own), previousBest),
      ),
      figure("results.accuracy", percent(own) || "–"),
      timed ? figure("column.characters", own.score) : figure("column.time", seconds(own.ms ?? 0)),
    ),
    lost && h("p", "note", lost),
    // Nobody expects their own text to have a leaderboard.
    unrankedNote(room.rules === "custom" ? { ...own, unranked: undefined } : own),
    details,
  );
  const why = tOr(`ended.${ending(own)}`, "");
  const pace = own.score > 0 && t(`race.speed_${unit}`, { speed: Math.round(own.speed ?? 0) });
  const care = pace && percent(own) && t("race.accurate", { percent: percent(own) });
  const alone = standings.length === 1;
  return {
    title: alone ? why : outcome,
    summary: [!alone && own.reason !== "cleared" && why, pace, care, placeOf(own, over)].filter(Boolean).join(" "),
    el: h("div", "stack", personal, everyone),
  };
}

/** @param {Session} session @param {Story | undefined} story */
function wordsToPractise(session, story) {
  // A mark on its own is nothing to practise.
  const usable = (/** @type {string} */ word) => /[\p{L}\p{N}]/u.test(word);
  const slowest = (story?.slowest ?? []).filter(([word]) => usable(word)).slice(0, MOST_SLOW);
  const missed = [...new Set(story?.missed.filter(usable))].slice(0, MOST_MISSED);
  const words = [...new Set([...missed, ...slowest.map(([word]) => word)].map((word) => word.trim()))];
  if (words.length === 0) return undefined;
  /** @param {string} word @param {number} [speed] */
  const chip = (word, speed) =>
    h(
      "li",
      {},
      h("bdi", { translate: "no" }, word.trim()),
      speed !== undefined && h("small", {}, `${Math.round(speed)}`),
    );
  /** @param {string} kind @param {HTMLElement[]} chips */
  const list = (kind, chips) =>
    chips.length > 0 ? [h("h3", {}, t(`race.${kind}`)), h("ul", `chips ${kind}`, ...chips)] : [];
  return h(
    "div",
    "stack",
    ...list(
      "missed",
      missed.map((word) => chip(word)),
    ),
    ...list(
      "slowest",
      slowest.map(([word, speed]) => chip(word, speed)),
    ),
    practiseButton(session, t("race.practise"), practice(words), pageLink({ game: "race", drill: words.join(" ") })),
  );
}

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
