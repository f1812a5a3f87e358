// How a person types each key: a heat map, and the trend of the weakest.
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { keyboardPicture, strokeOf } from "../../ui/keyboard.js";
import { sparkline } from "../../ui/trend.js";

/** @import {KeyFigure} from "../../types.js" */

const HEATS = ["good", "near", "weak", "worst"];
const MOST_LISTED = 5;

/** @param {string} key */
const nameOf = (key) => (key === " " ? t("own.space") : key);

/** @param {KeyFigure} figures */
function inWords({ key, ms, accuracy }) {
  const known = [ms && t("own.key_ms", { ms }), accuracy !== undefined && t("own.key_right", { accuracy })];
  return `${nameOf(key)}: ${known.filter(Boolean).join(", ") || t("own.key_carried")}`;
}

/** A key with two characters has the colour of the weaker. @param {KeyFigure[]} keys The weakest first. */
function heatMap(keys) {
  const picture = keyboardPicture();
  for (const figures of keys) {
    const el = picture.keys.get(strokeOf(figures.key)?.key ?? "");
    if (!el) continue;
    el.dataset.heat ??= HEATS[figures.heat];
    el.title = [el.title, inWords(figures)].filter(Boolean).join("\n");
  }
  const legend = [...HEATS, "none"].map((heat) => h("li", {}, h("i", { "data-heat": heat }), t(`own.heat.${heat}`)));
  return h("div", "stack heat-map", picture.el, h("ul", { class: "muted", "aria-hidden": "true" }, ...legend));
}

/** A figure as it is now, after the line that led to it. @param {(number | undefined)[]} values @param {string} unit */
function trendCell(values, unit) {
  const known = values.filter((value) => value !== undefined);
  if (known.length === 0) return h("td", {}, "–");
  const [first, last] = [known[0], known[known.length - 1]];
  // A tenth of the figure is the least that fills the line's height, so that noise looks flat.
  const high = Math.max(...known);
  const low = Math.min(...known, high * 0.9);
  const line = known.length > 1 && sparkline(values, low, high, t("own.key_trend", { first: first + unit }));
  return h("td", {}, h("span", {}, h("b", {}, last + unit), line));
}

/** @param {KeyFigure[]} weakest */
function weakestTable(weakest) {
  const rows = weakest.map(({ key, trend = [] }) => {
    const times = trend.map(([ms]) => ms ?? undefined);
    const accuracies = trend.map(([, accuracy]) => accuracy);
    const cells =
      trend.length > 0
        ? [trendCell(times, t("own.ms")), trendCell(accuracies, "%")]
        : [h("td", { colspan: 2, class: "muted" }, t("own.key_carried"))];
    return h("tr", {}, h("th", { scope: "row" }, h("kbd", { translate: "no" }, nameOf(key))), ...cells);
  });
  const heads = ["own.weakest", "own.key_time", "own.key_accuracy"].map((key) => h("th", { scope: "col" }, t(key)));
  return h("table", "weakest", h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...rows));
}

/** @param {KeyFigure[]} keys The weakest first. @param {string} [href] Where they can be practised. */
export function keysCard(keys, href) {
  if (keys.length === 0) return undefined;
  const practise = href && h("a", { class: "key mint", href }, t("own.practise"));
  const weakest = keys.filter(({ heat }) => heat > 0).slice(0, MOST_LISTED);
  const list = weakest.length > 0 ? weakestTable(weakest) : h("p", "muted", t("own.even"));
  const top = h("div", "row spread", h("h2", {}, t("own.keys")), practise);
  return h("section", "card stack own-keys", top, h("div", "columns", heatMap(keys), list));
}
