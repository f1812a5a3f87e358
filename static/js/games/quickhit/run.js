import { tab } from "../../lib/storage.js";
import { countAnswer } from "../typing/lineup.js";
import { keepRun } from "../typing/personal.js";

/** @import {Context, Hit, Prompt, RunOver, Skipped} from "./types.js" */

/**
 * What only this tab knows about its player's run. It is kept in the tab's storage, so a reload loses none of it.
 * @typedef {object} Progress
 * @property {string} match
 * @property {number} n The open prompt's number.
 * @property {string} prompt
 * @property {string} draft
 * @property {number} keys Characters entered, including those since erased.
 * @property {string[][]} slips Pairs of the wanted key and the one that was hit.
 * @property {number} wrong How many of them were slips.
 * @property {{n: number, chars: number, ms: number}[]} hits With the run's time at each. A skip has no `chars`.
 * @property {RunOver} [over]
 * @typedef {Progress & import("../typing/personal.js").Kept} Run
 */

/** @param {string} match @returns {Run} */
export function loadRun(match) {
  const run = /** @type {Run | null} */ (tab.get("run"));
  return run?.match === match ? run : { match, n: 0, prompt: "", draft: "", keys: 0, slips: [], wrong: 0, hits: [] };
}

/** @param {Run} run */
export const saveRun = (run) => tab.set("run", run);

/** @param {Run} run @param {Prompt} prompt */
export function notePrompt(run, { n, text }) {
  if (n !== run.n) saveRun(Object.assign(run, { n, prompt: text, draft: "" }));
}

/** @param {Run} run @param {Hit | Skipped} passed */
export function notePassed(run, { type, n, ms }) {
  run.hits.push({ n, ms, chars: type === "hit" ? [...(run.prompt || run.draft.trim())].length : 0 });
  saveRun(run);
}

/** @param {Run} run @param {string} draft @param {boolean} lenient */
export function noteDraft(run, draft, lenient) {
  // A word to recall is not known here, so nothing can be said of its keys.
  if (run.prompt) countAnswer(run, run.prompt, run.draft, draft, lenient);
  run.draft = draft;
  saveRun(run);
}

/**
 * Notes the best that the run is compared with, before the run can be that best itself.
 * @param {Run} run
 * @param {Pick<Context, "room" | "session">} context
 */
export function endRun(run, { room: { game, rules }, session }) {
  // A tab that saw no prompt of this run cannot know whether another tab has recorded it.
  if (run.n > 0) keepRun(run, { game, rules }, session);
  saveRun(run);
}
