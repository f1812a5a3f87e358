// The parts that a typing game's results are made of.
import { pageLink } from "../../api.js";
import { button, h } from "../../dom.js";
import { seconds, t, tOr } from "../../i18n.js";
import { standingsTable } from "../../standings.js";
import { worstSlips } from "./personal.js";

/** @import {Assets, Context, Entry, Session} from "../../types.js" */
/** @import {MatchOver, Standing} from "./types.js" */

/** @param {Standing} entry */
const figuresOf = ({ score, hits, speed = 0, ms = 0, ping = 0, reason = "", unranked, bot }) => [
  ...[score, hits, Math.round(speed)].map(String),
  seconds(ms, 2),
  bot ? "–" : t("milliseconds", { ms: ping }),
  [tOr(`reason.${reason}`, reason), unranked && t("results.unranked")].filter(Boolean).join(" · "),
];

/** @param {Context} context @param {MatchOver} over */
export function standingsCard({ room, me }, { standings, unit = "wpm" }) {
  const heads = ["score", "hits", unit, "time", "ping", "result"].map((key) => t(`column.${key}`));
  const board = h(
    "a",
    { href: pageLink({ board: room.rules, game: room.game }), target: "_blank", rel: "noopener" },
    t("board.title"),
  );
  return h(
    "section",
    "card stack",
    h("div", "row spread", h("h2", {}, t("results.standings")), room.rules !== "custom" && board),
    standingsTable(standings, me, heads, figuresOf),
  );
}

/** @param {string} heading @param {{speed: number, title: string}[]} speeds */
export function speedChart(heading, speeds) {
  const top = Math.max(1, ...speeds.map(({ speed }) => speed));
  const bars = speeds.map(({ speed, title }) => {
    const bar = h("li", { title }, h("small", {}, String(speed)), h("i"));
    bar.style.setProperty("--share", (speed / top).toFixed(2));
    bar.classList.toggle("fastest", speed === top);
    return bar;
  });
  return h("div", "stack pace", h("h3", {}, heading), h("ol", bars.length > 10 ? "chart dense" : "chart", ...bars));
}

/**
 * @param {Session} session
 * @param {Entry | undefined} practice What opens a drill of them.
 * @param {string} link The address that does the same.
 */
export function weakKeys(session, practice, link) {
  const slips = worstSlips();
  if (slips.length === 0) return undefined;
  const cap = (/** @type {string} */ key) => h("kbd", { translate: "no" }, key === " " ? t("key. ") : key);
  const items = slips.map(({ wanted, typed }) => h("li", {}, cap(typed), ` ${t("results.instead")} `, cap(wanted)));
  // With others in the room it takes a new tab, so that this one keeps its seat and its tally.
  const { players = [], watchers = [] } = session.room ?? {};
  const alone = players.filter((seat) => !seat.bot).length + watchers.length === 1;
  const practise = () => {
    if (practice && alone) session.go(practice.command, practice);
    else open(link, "_blank", "noopener");
  };
  return h(
    "div",
    "stack",
    h("h3", {}, t("results.slips")),
    h("ul", "slips", ...items),
    practice && button(t("results.practise"), practise, "mint"),
  );
}

/** @type {Assets} */
export default { styles: [new URL("results.css", import.meta.url)] };
