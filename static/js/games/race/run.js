// This tab's record of its player's run, and what comes of it: a personal best, or a note on what never arrived.

import { t } from "../../lib/i18n.js";
import { tab } from "../../lib/storage.js";
import { keepRun } from "../typing/personal.js";

/** @import {Ending, Kept} from "../typing/personal.js" */

/**
 * What this tab knows about its player's run. It is kept in the tab's storage, so a reload loses none of it.
 * @typedef {object} Progress
 * @property {string} match
 * @property {string[]} typed What was typed for each finished word.
 * @property {number[]} missed Which of those are wrong.
 * @property {number[]} skipped Which were given up on the way to the finish line. The server must be told so.
 * @property {number} settled How many of them can no longer be changed.
 * @property {string} draft All that was typed after those.
 * @property {string} rest The word in hand.
 * @property {number} score
 * @property {number} stored How many of the finished words the server is known to have as they are.
 * @property {number[]} slipped The words with slips that the server has not been told of.
 * @property {[number, string, number, boolean][]} strokes The measured keys that the server is not known to have: the
 *   value of `keys` after each, its pair, its time or 0, and whether it was a slip.
 * @property {number} [earned] The score with the right beginning of the word in hand, as the server should have it.
 * @property {number} [outages] How often an outage has set the run back.
 * @typedef {Progress & Kept & import("../typing/lineup.js").Tally} Run
 */

/** @param {string} match @returns {Run} */
export function newRun(match) {
  const words = { typed: [], missed: [], settled: 0, draft: "", rest: "", score: 0, stored: 0, slipped: [] };
  return { match, ...words, skipped: [], strokes: [], keys: 0, wrong: 0 };
}

/** How many words will never be changed or sent again, and so need no saving on every key. @param {Run} run */
const doneWith = ({ settled, stored }) => Math.min(settled, stored);

/** @param {string} match */
export function loadRun(match) {
  const run = /** @type {Run | null} */ (tab.get("race"));
  if (run?.match !== match) return newRun(match);
  return { ...newRun(match), ...run, typed: [...Array(doneWith(run)).fill(""), ...run.typed] };
}

/** @param {Run} run */
export const saveRun = (run) => tab.set("race", { ...run, typed: run.typed.slice(doneWith(run)) });

/**
 * A run as it counts towards a best. Each length has its own, so changing that is no reason to leave a run out.
 * @template {Ending} Run
 * @param {Run} ending
 */
export const forBests = (ending) => (ending.unranked === "changed_rules" ? { ...ending, unranked: undefined } : ending);

/**
 * Returns the player's best before this tab's run.
 * @param {string} match
 * @param {import("./types.js").Settings} settings
 * @param {import("../../types.js").Session} session
 */
export function keepRace(match, { name, seconds, lenient }, session) {
  const run = loadRun(match);
  // A tab that saw nothing of this run cannot know whether another has kept it.
  if (run.keys === 0) return undefined;
  keepRun(run, { game: "race", rules: name, variant: { seconds, lenient } }, session);
  saveRun(run);
  return run.previousBest;
}

/**
 * Says how much of what this tab typed the server never got. It is empty if nothing is missing.
 * @param {string} match
 * @param {import("../typing/types.js").Standing} own
 */
export function lossNote(match, { score, reason, untrusted }) {
  // A run that is stopped or left may end while the word in hand is waiting to be sent, which is no news.
  const count = untrusted === "cut_off" || reason === "timeout" ? (loadRun(match).earned ?? 0) - score : 0;
  return count > 0 ? t("race.lost", { count }) : "";
}
