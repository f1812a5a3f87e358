// A series: where it stands, in the room's bar; its table between matches; and at the end its podium.
import { fill, h, setText } from "../../lib/dom.js";
import { nameOf, t } from "../../lib/i18n.js";
import podium, { podiumView } from "../../ui/podium.js";
import tiles, { tilesView } from "../../ui/tiles.js";

/** @import {LiveContext, View} from "../../types.js" */
/** @import {Row, Series} from "./types.js" */

// A larger tie would not fit on its step, and stays in the table.
const MOST_ON_A_STEP = 4;

/** @param {Row} row */
function movement({ rank, rank_before = rank }) {
  const count = Math.abs(rank - rank_before);
  const [way, arrow] = rank < rank_before ? ["rose", "▲"] : ["fell", "▼"];
  const attributes = { class: way, role: "img", "aria-label": t(`series.${way}`, { count }) };
  return count > 0 && h("small", attributes, `${arrow}${count}`);
}

/** @param {Row[]} rows @param {string} me */
const tableOf = (rows, me) =>
  rows.length > 0 &&
  tilesView(rows.map((row) => ({ ...row, note: movement(row), figure: String(row.points), mine: row.player === me })));

/** @param {Series} series @param {string} me */
function ending({ standings }, me) {
  const placed = [1, 2, 3]
    .map((place) => standings.filter(({ rank, points }) => rank === place && points > 0))
    .map((rows) => (rows.length > MOST_ON_A_STEP ? [] : rows));
  const steps = placed.map(
    (rows) => rows[0] && { names: rows.map(nameOf), caption: t("series.points", { count: rows[0].points }) },
  );
  const champions = standings.filter(({ rank }) => rank === 1).map(nameOf);
  const names =
    champions.length > MOST_ON_A_STEP
      ? t("players", { count: champions.length })
      : new Intl.ListFormat(document.documentElement.lang).format(champions);
  return [
    h("h2", "champion", t("series.champion", { names, count: champions.length })),
    steps.some(Boolean) && podiumView(t("series.podium"), steps),
    tableOf(
      standings.filter((row) => !placed.flat().includes(row)),
      me,
    ),
  ];
}

/** @returns {View} */
function progressView() {
  const el = h("b", "series-progress");
  return {
    el,
    handle(message) {
      if (message.type !== "room" || !message.series) return;
      const { played, matches } = message.series;
      const key = message.match ? "series.now" : "series.next";
      setText(el, played < matches ? t(key, { n: played + 1, count: matches }) : "");
    },
  };
}

/** @param {LiveContext} context @param {string} place @returns {View} */
function view({ me }, place) {
  if (place === "bar") return progressView();
  const el = h("section", "series card stack");
  let drawn = "";
  return {
    el,
    handle(message) {
      const series = message.type === "room" && message.series;
      // Drawn again, the podium would rise again.
      if (!series || JSON.stringify(series) === drawn) return;
      drawn = JSON.stringify(series);
      const { played, matches, standings } = series;
      el.hidden = played === 0;
      el.classList.toggle("over", played >= matches);
      if (played >= matches) fill(el, ...ending(series, me));
      else fill(el, h("h2", {}, t("series.table", { n: played, count: matches })), tableOf(standings, me));
    },
  };
}

export default {
  view,
  uses: [tiles, podium],
  texts: { en: () => import("./en.js"), "zh-CN": () => import("./zh-CN.js") },
  styles: [new URL("series.css", import.meta.url)],
};
