import { tab } from "../../storage.js";
import { keysOf, sameKey } from "../typing/judge.js";

/** @import {Hit, Prompt, RunOver} from "./types.js" */

/**
 * What only this tab knows about its player's run. It is kept in the tab's storage, so a reload loses none of it.
 * @typedef {object} Run
 * @property {string} match
 * @property {number} n The open prompt's number.
 * @property {string} prompt
 * @property {string} draft
 * @property {number} keys Characters entered, including those since erased.
 * @property {string[][]} slips Pairs of the wanted key and the one that was hit.
 * @property {number} wrong Characters that were wrong, including those that only followed from a slip.
 * @property {{n: number, chars: number, ms: number}[]} hits With the run's charged time at each.
 * @property {RunOver} [over]
 * @property {{score: number, speed: number} | null} [previousBest] Set once the run is in the personal figures.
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

/** @param {Run} run @param {Hit} hit */
export function noteHit(run, { n, ms }) {
  run.hits.push({ n, ms, chars: [...run.prompt].length });
  saveRun(run);
}

/** Counts the characters that are new since the last draft. @param {Run} run @param {string} draft */
export function noteDraft(run, draft) {
  const [wanted, before, after] = [run.prompt, run.draft, draft].map((text) => keysOf(text.trimStart()));
  let [start, end] = [0, after.length];
  while (start < end && before[start] === after[start]) start++;
  for (let old = before.length; end > start && old > start && before[old - 1] === after[end - 1]; old--) end--;

  const right = (/** @type {number} */ index) => sameKey(after[index], wanted[index] ?? " ");
  for (let index = start; index < end; index++) {
    run.keys++;
    if (right(index)) continue;
    run.wrong++;
    // After a skipped or doubled character everything is shifted, which says nothing about any key.
    const first = after.slice(0, index).every((_, earlier) => right(earlier));
    if (first && index < wanted.length) run.slips.push([wanted[index], after[index]]);
  }
  run.draft = draft;
  saveRun(run);
}

/** Whole per cent, rounded down so that 100 means no slip; undefined when nothing was typed. @param {Run} run */
export const accuracy = ({ keys, wrong }) => (keys > 0 ? Math.floor((100 * (keys - wrong)) / keys) : undefined);
