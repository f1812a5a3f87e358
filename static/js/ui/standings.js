// The ways to show a ranking: a table, tiles and a podium.
import { h, rankingTable, showName } from "../lib/dom.js";
import { nameOf, t } from "../lib/i18n.js";

/** @import {Child, Context, MatchOver, Named, Results, Seat} from "../types.js" */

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
  const rankOf = (/** @type {Entry} */ { rank, score }) => (score > 0 ? medal(rank) : h("b", "medal", String(rank)));
  const rows = standings.map((entry) => ({
    cells: [ranked && entry.rank ? rankOf(entry) : "–", h("bdi", {}, nameOf(entry)), ...cells(entry)],
    mine: entry.player === me,
  }));
  return rankingTable(t("results.standings"), [t("column.rank"), t("column.name"), ...heads], rows);
}

/** The results of a game that has none of its own. @type {Results} */
export const plainResults = (context, over) => ({
  title: verdict(context, over),
  summary: t("players", { count: over.standings.length }),
  el: h(
    "section",
    "card stack",
    h("h2", {}, t("results.standings")),
    standingsTable(over.standings, context.me, [t("column.score")], ({ score }) => [String(score)]),
  ),
});

/**
 * A ranking with one figure for each, in columns, so that a whole class is in view at once.
 * @param {(Named & {rank: number, figure: string, note?: Child, mine?: boolean})[]} entries
 */
export function tilesView(entries) {
  const items = entries.map((entry) => {
    const { rank, note, figure, mine } = entry;
    const cells = [
      h("b", "rank", rank ? String(rank) : "–"),
      showName(h("bdi"), nameOf(entry)),
      note,
      h("b", {}, figure),
    ];
    return h("li", { class: mine && "me", "data-rank": rank }, ...cells);
  });
  return h("ol", "tiles", ...items);
}

const PLACES = ["first", "second", "third"];

/**
 * @param {string} label
 * @param {({names: string[], caption: string, badge?: import("../lib/dom.js").Child} | undefined)[]} steps From first place to third. Any may be empty.
 */
export function podiumView(label, steps) {
  const blocks = steps.map(
    (step, index) =>
      step &&
      h(
        "li",
        PLACES[index],
        h("p", "names", ...step.names.map((name) => h("bdi", {}, name))),
        h("p", "block", h("b", {}, String(index + 1), step.badge), " ", step.caption),
      ),
  );
  return h("ol", { class: "podium", "aria-label": label }, ...blocks);
}

/** What someone has won in the room, and nothing if that is nothing. @param {Partial<Seat>} seat @param {boolean} withPoints */
export const tallyOf = ({ wins = 0, points = 0 }, withPoints) =>
  [wins > 0 && t("tally.wins", { count: wins }), withPoints && points > 0 && t("tally.points", { points })]
    .filter(Boolean)
    .join(t("list.separator"));
