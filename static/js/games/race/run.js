import { tab } from "../../lib/storage.js";

/**
 * What this tab knows about its player's run. It is kept in the tab's storage, so a reload loses none of it.
 * @typedef {object} Progress
 * @property {string} match
 * @property {string[]} typed What was typed for each finished word.
 * @property {number[]} missed Which of those are wrong.
 * @property {number} settled How many of them can no longer be changed.
 * @property {string} draft All that was typed after those.
 * @property {string} rest The word in hand.
 * @property {number} score
 * @property {number} stored How many of the finished words the server is known to have as they are.
 * @property {number[]} slipped The words with slips that the server has not been told of.
 * @property {number} [earned] The score with the right beginning of the word in hand, as the server should have it.
 * @property {number} [outages] How often an outage has set the run back.
 * @property {import("../typing/personal.js").Best | null} [previousBest] Set once the run is in the personal figures.
 * @typedef {Progress & import("../typing/tally.js").Tally} Run
 */

/** @param {string} match @returns {Run} */
export function newRun(match) {
  const words = { typed: [], missed: [], settled: 0, draft: "", rest: "", score: 0, stored: 0, slipped: [] };
  return { match, ...words, keys: 0, wrong: 0, slips: [] };
}

/** How many words will never be changed or sent again, and so need no saving on every key. @param {Run} run */
const doneWith = ({ settled, stored }) => Math.min(settled, stored);

/** @param {string} match */
export function loadRun(match) {
  const run = /** @type {Run | null} */ (tab.get("race"));
  return run?.match === match ? { ...run, typed: [...Array(doneWith(run)).fill(""), ...run.typed] } : newRun(match);
}

/** @param {Run} run */
export const saveRun = (run) => tab.set("race", { ...run, typed: run.typed.slice(doneWith(run)) });
