import { keepRun } from "../typing/personal.js";
import { loadRun, saveRun } from "./run.js";

/**
 * Adds this tab's run to the player's figures, once, and returns the best before it.
 * @param {string} match
 * @param {import("./types.js").Settings} settings
 * @param {import("../typing/personal.js").Ending} ending
 */
export function keepRace(match, { name, unit = "wpm" }, ending) {
  const run = loadRun(match);
  // A tab that saw nothing of this run cannot know whether another has kept it.
  if (run.keys === 0) return undefined;
  // The bare names are those of QuickHit's rule sets.
  keepRun(run, { game: "race", rules: `race/${name}`, unit }, ending);
  saveRun(run);
  return run.previousBest;
}
