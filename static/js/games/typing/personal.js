// A player's own figures. Bests, and the recent speeds that rivals are matched to, come from the server.
import { ownFigures } from "../../net/person.js";

/** @typedef {{score: number, speed: number}} Best */
/** @typedef {{game: string, rules: string, variant?: Record<string, unknown>}} Kind The runs that share a best. */
/** @typedef {{isKept?: boolean, previousBest?: Best | null}} Kept What `keepRun` adds to a run. */
/**
 * @typedef {{score: number, speed?: number, hits?: number, unranked?: string, untrusted?: string}} Ending A `run_over`
 *   or a standing.
 */

/** @param {Kind} kind @returns {Best | null | undefined} Null if there is none, and undefined if that is not known. */
function bestOf({ game, rules, variant = {} }) {
  const found = ownFigures()?.bests.filter((best) => {
    const isAlike = Object.entries(variant).every(([name, value]) => (best.variant?.[name] || 0) === (value || 0));
    return best.game === game && best.rules === rules && isAlike;
  });
  if (!found?.length) return found && null;
  const highest = (/** @type {keyof Best} */ key) => Math.round(Math.max(...found.map((best) => best[key])));
  return { score: highest("score"), speed: highest("speed") };
}

/** Whether a run may be compared with others. @param {Ending} ending */
export const isRanked = ({ hits, unranked, untrusted }) => Boolean(hits) && !unranked && !untrusted;

/**
 * Notes the best that a run is compared with, once. Called as the run ends, before it can be that best itself.
 * @param {Kept} run For the caller to save.
 * @param {Kind} kind
 * @param {{keepsResults: boolean} | undefined} session A guest's run, or one in a class, is compared with nothing.
 */
export function keepRun(run, kind, session) {
  if (run.isKept) return;
  run.isKept = true;
  run.previousBest = session?.keepsResults ? bestOf(kind) : undefined;
}

const NEWCOMER = 35;
// The limits of a rival's speed.
export const [SLOWEST, FASTEST] = [5, 300];
// The first rival is the player's match, and the others spread around it.
const SHARES = [1, 1.15, 0.85, 1.3];

/** The median, so that one run given up halfway does not count. @param {string} game @param {string} unit */
function recentSpeed(game, unit) {
  const recent = ownFigures()?.speeds.find((it) => it.game === game && it.unit === unit);
  const speeds = [...(recent?.speeds ?? [])].sort((a, b) => a - b);
  return /** @type {number} */ (speeds[speeds.length >> 1] ?? NEWCOMER);
}

/** @param {number} speed */
export const allowedSpeed = (speed) => Math.min(FASTEST, Math.max(SLOWEST, Math.round(speed)));

/** The speed of a rival for this player. @param {string} game @param {string} [unit] @param {number} [index] */
export const rivalSpeed = (game, unit = "wpm", index = 0) => allowedSpeed(recentSpeed(game, unit) * SHARES[index]);
