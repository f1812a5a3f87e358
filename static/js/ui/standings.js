import { h, rankingTable } from "../lib/dom.js";
import { nameOf, t } from "../lib/i18n.js";

/** @import {Context, MatchOver, Results} from "../types.js" */

/** @param {number} rank */
export const medal = (rank) => h("b", `medal place-${rank}`, String(rank));

/** Who won, as a title. @param {Context} context @param {MatchOver} over */
export function verdict({ me, session }, { standings, winner }) {
  const entry = standings.find(({ player }) => player === winner);
  if (!entry) return t("results.no_winner");
  return session && winner === me ? t("results.you_win") : t("results.winner", { name: nameOf(entry) });
}

/**
 * Everyone's rank and name, and the game's own columns after them.
 * @template {import("../types.js").Standing} Entry
 * @param {Entry[]} standings
 * @param {string} me
 * @param {string[]} heads
 * @param {(entry: Entry) => import("../lib/dom.js").Child[]} cells
 */
export function standingsTable(standings, me, heads, cells) {
  // Where nobody scored, nobody came first.
  const ranked = standings.some(({ rank, score }) => rank > 1 || score > 0);
  const rows = standings.map((entry) => ({
    cells: [ranked ? medal(entry.rank) : "–", h("bdi", {}, nameOf(entry)), ...cells(entry)],
    mine: entry.player === me,
  }));
  return rankingTable(t("results.standings"), [t("column.rank"), t("column.name"), ...heads], rows);
}

/** The results of a game that has none of its own. @type {Results} */
export default {
  view: (context, over) => ({
    title: verdict(context, over),
    summary: t("players", { count: over.standings.length }),
    el: h(
      "section",
      "card stack",
      h("h2", {}, t("results.standings")),
      standingsTable(over.standings, context.me, [t("column.score")], ({ score }) => [String(score)]),
    ),
  }),
};
