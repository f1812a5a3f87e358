import { keepRun } from "../typing/personal.js";
import { loadRun, saveRun } from "./run.js";

/** @import {Ending} from "../typing/personal.js" */

/**
 * A run as it counts towards a best. Each length has its own, so changing that is no reason to leave a run out.
 * @template {Ending} Run
 * @param {Run} ending
 */
export const forBests = (ending) => (ending.unranked === "changed_rules" ? { ...ending, unranked: undefined } : ending);

/**
 * Adds this tab's run to the player's figures, once, and returns the best before it.
 * @param {string} match
 * @param {import("./types.js").Settings} settings
 * @param {Ending} ending
 */
export function keepRace(match, { name, seconds, lenient, unit = "wpm" }, ending) {
  const run = loadRun(match);
  // A tab that saw nothing of this run cannot know whether another has kept it.
  if (run.keys === 0) return undefined;
  // The bare names are those of QuickHit's rule sets.
  const rules = ["race", name, seconds, lenient && "lenient"].filter(Boolean).join("/");
  keepRun(run, { game: "race", rules, unit }, forBests(ending));
  saveRun(run);
  return run.previousBest;
}
