import { h } from "../../dom.js";
import { seconds, t, tOr } from "../../i18n.js";
import { verdict } from "../../standings.js";
import { characters, compare } from "../typing/judge.js";
import { record } from "../typing/personal.js";
import typingResults, { speedChart, standingsCard, weakKeys } from "../typing/results.js";
import { practice } from "./practice.js";
import { accuracy, loadRun, saveRun } from "./run.js";

/** @import {Session} from "../../types.js" */
/** @import {MatchOver, Standing} from "../typing/types.js" */
/** @import {Context} from "./types.js" */
/** @import {Run} from "./run.js" */

const CHARS_PER_WORD = 5;

/** @param {Context} context @param {MatchOver} over */
function view(context, over) {
  const { me, room, session } = context;
  const { standings, unit = "wpm" } = over;
  const own = session && standings.find(({ player }) => player === me);
  const outcome = verdict(context, over);
  const everyone = standingsCard(context, over);
  if (!own) return { title: outcome, summary: t("players", { count: standings.length }), el: everyone };

  const why = tOr(`ended.${own.reason}`, "");
  const totals = t("typing.totals", { score: own.score, time: seconds(own.ms ?? 0) });
  const alone = standings.length === 1;
  const place = t("results.place", { rank: own.rank, count: standings.length });
  return {
    title: alone ? why : outcome,
    summary: alone ? totals : [why, totals, place].join(" "),
    el: h("div", "stack", personalCard(session, room.rules, own, loadRun(over.match), unit), everyone),
  };
}

/** @param {Session} session @param {string} rules @param {Standing} own @param {Run} run @param {string} unit */
function personalCard(session, rules, own, run, unit) {
  const result = { score: own.score, speed: Math.round(own.speed ?? 0) };
  const comparable = Boolean(own.hits) && !["own_words", "ghost", "changed_rules"].includes(own.unranked ?? "");
  // A tab that saw no prompt of this run cannot know whether another tab has recorded it.
  if (run.previousBest === undefined && run.n > 0) {
    run.previousBest = record(rules, comparable && rules !== "custom" ? result : undefined, run.slips);
    saveRun(run);
  }
  /** @param {"score" | "speed"} key */
  function best(key) {
    const before = run.previousBest?.[key];
    if (comparable && rules !== "custom" && result[key] > (before ?? 0))
      return h("dd", "best new", t("results.new_best"));
    return before !== undefined && h("dd", "best", t("results.best", { best: before }));
  }
  /** @param {string} label @param {string | number} value @param {import("../../dom.js").Child} [note] */
  const figure = (label, value, note) => h("div", {}, h("dt", {}, t(label)), h("dd", {}, String(value)), note);
  const percent = accuracy(run);

  return h(
    "section",
    "card stack personal",
    h("h2", "unseen", t("results.yours")),
    h(
      "dl",
      "figures large",
      figure("quickhit.score", own.score, best("score")),
      figure(`column.${unit}`, own.hits ? result.speed : "–", best("speed")),
      figure("results.accuracy", percent === undefined ? "–" : `${percent}%`),
      figure("column.time", seconds(own.ms ?? 0)),
    ),
    Boolean(run.over?.bonus) && h("p", "muted", t("results.bonus", { bonus: run.over?.bonus ?? 0 })),
    own.unranked && h("p", "note", t("results.not_ranked"), " ", tOr(`unranked.${own.unranked}`, "")),
    h("div", "details", fatalAnswer(run), paceChart(run, unit), weakKeys(session, practice(), "?practice")),
  );
}

/**
 * Which characters of a text the other has too. Where the lengths differ they are lined up from both ends, so that
 * one skipped character does not mark all that follow.
 * @param {string} text
 * @param {string} other
 */
function matching(text, other) {
  const agree = (/** @type {string} */ one, /** @type {string} */ two) =>
    compare(one, two).marks.map((mark) => mark === "right");
  const reversed = (/** @type {string} */ it) => characters(it).reverse().join("");
  const forwards = agree(text, other);
  const [length, otherLength] = [forwards.length, characters(other).length];
  if (length === otherLength) return forwards;
  const head = [...forwards, false].indexOf(false);
  const tail = Math.min([...agree(reversed(text), reversed(other)), false].indexOf(false), otherLength - head);
  return forwards.map((_, index) => index < head || index >= length - tail);
}

/** @param {Run} run */
function fatalAnswer({ over, draft }) {
  if (!over?.expected || (over.reason !== "wrong" && over.reason !== "timeout")) return undefined;
  const typed = over.typed || draft;
  /** @param {string} label @param {string} text @param {string} other */
  function line(label, text, other) {
    const same = matching(text, other);
    const chars = characters(text).map((char, index) => h(same[index] ? "span" : "mark", {}, char));
    return h("div", {}, h("dt", "muted", t(label)), h("dd", { translate: "no" }, ...(text ? chars : ["–"])));
  }
  const lines = [line("results.expected", over.expected, typed), line("results.typed", typed, over.expected)];
  return h("div", "stack", h("h3", {}, t("results.last_prompt")), h("dl", "diff", ...lines));
}

/** @param {Run} run @param {string} unit */
function paceChart({ hits }, unit) {
  // A hit that was acknowledged during an outage is missing, and then the time of the next one is unknown.
  const paces = hits.flatMap(({ n, chars, ms }) => {
    const start = n === 1 ? 0 : hits.find((hit) => hit.n === n - 1)?.ms;
    if (start === undefined) return [];
    const perMinute = (chars * 60_000) / Math.max(1, ms - start);
    return [{ n, speed: Math.round(unit === "cpm" ? perMinute : perMinute / CHARS_PER_WORD) }];
  });
  if (paces.length === 0) return undefined;
  const bars = paces.map(({ n, speed }) => ({ speed, title: t("results.pace_of", { n, speed }) }));
  return speedChart(t("results.pace", { unit: t(`column.${unit}`) }), bars);
}

/** @type {import("../../types.js").Results} */
export default { view, uses: [typingResults] };
