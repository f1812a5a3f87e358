// What a race's standings say beyond the ranks. It has no DOM.
import { meritOf, usualSpeed } from "./racers.js";

/** @import {MatchOver, Standing} from "./types.js" */

// A smaller margin is given to the millisecond.
const NARROW_MS = 100;
// A race won by more than this was no contest.
const ONE_SIDED = 1.25;

/**
 * What the winner won by: time if the next also reached the line, and in a timed race characters or, with a handicap,
 * percent.
 * @param {MatchOver} over
 * @param {boolean} timed
 * @returns {{ms: number, digits: number} | {count: number} | {percent: number} | undefined}
 */
export function marginOf({ winner, standings: [first, second] }, timed) {
  if (!winner || !second?.score) return undefined;
  if (timed && first.distance) return { percent: 100 * (meritOf(first) / meritOf(second) - 1) };
  if (timed) return first.score > second.score ? { count: first.score - second.score } : undefined;
  const ms = (second.ms ?? 0) - (first.ms ?? 0);
  const bothFinished = [first, second].every(({ reason }) => reason === "cleared");
  return bothFinished && ms > 0 ? { ms, digits: ms < NARROW_MS ? 3 : 1 } : undefined;
}

/** Whether the winner was over a quarter faster than the next, who really raced. @param {MatchOver} over */
export function wasOneSided({ winner, standings: [first, second] }) {
  const raced = Boolean(winner && second?.score) && second.reason !== "left" && !first.untrusted && !second.untrusted;
  return raced && (first.speed ?? 0) > ONE_SIDED * (second.speed ?? 0);
}

/** Those who beat their par by a percent or more, the most first. @param {Standing[]} standings */
export const improvers = (standings) =>
  standings
    .filter((entry) => entry.sets_par && !entry.bot && usualSpeed(entry))
    .map((entry) => ({ entry, percent: Math.round(100 * ((entry.speed ?? 0) / (entry.par ?? 1) - 1)) }))
    .filter(({ percent }) => percent > 0)
    .sort((a, b) => b.percent - a.percent);
