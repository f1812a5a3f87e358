// A player's own figures. Bests, and the recent speeds that rivals are matched to, come from the server. Weak keys stay
// in this browser; docs/browser.md gives their format.
import { device } from "../../lib/storage.js";
import { ownFigures } from "../../net/person.js";

// Older slips fade, so that a key the player has mastered leaves the list.
const FADE = 0.8;
const KEPT_SLIPS = 30;
const DRILLS = 10;
const DRILL_LENGTH = 5;

/** @typedef {{score: number, speed: number}} Best */
/** @typedef {{game: string, rules: string, variant?: Record<string, unknown>}} Kind The runs that share a best. */
/** @typedef {{isKept?: boolean, previousBest?: Best | null}} Kept What `keepRun` adds to a run. */
/** @typedef {{wanted: string, typed: string, weight: number}} Slip */
/**
 * @typedef {{score: number, speed?: number, hits?: number, unranked?: string, untrusted?: string}} Ending A `run_over`
 *   or a standing.
 */

/** Whatever is damaged is left out. @returns {Slip[]} */
function loadSlips() {
  const slips = device.get("slips");
  const isWhole = (/** @type {Slip} */ slip) =>
    typeof slip?.wanted === "string" && typeof slip.typed === "string" && slip.weight > 0;
  return Array.isArray(slips) ? slips.filter(isWhole) : [];
}

/** @param {string[][]} newSlips */
function addSlips(newSlips) {
  const slips = loadSlips();
  for (const slip of slips) slip.weight *= FADE;
  for (const [wanted, typed] of newSlips) {
    const known = slips.find((slip) => slip.wanted === wanted && slip.typed === typed);
    if (known) known.weight++;
    else slips.push({ wanted, typed, weight: 1 });
  }
  const kept = slips.filter(({ weight }) => weight > 0.3).sort((a, b) => b.weight - a.weight);
  device.set("slips", kept.slice(0, KEPT_SLIPS));
}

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
 * Adds a run's slips to the weak keys, once, and notes the best that it is compared with. Called as the run ends, so
 * that leaving before the results loses nothing.
 * @param {{slips: string[][]} & Kept} run For the caller to save.
 * @param {Kind} kind
 * @param {{keepsResults: boolean} | undefined} session A guest's run, or one in a class, is compared with nothing.
 */
export function keepRun(run, kind, session) {
  if (run.isKept) return;
  run.isKept = true;
  run.previousBest = session?.keepsResults ? bestOf(kind) : undefined;
  addSlips(run.slips);
}

export const worstSlips = () => loadSlips().slice(0, 4);

/** Short lines in which the weak keys mix with those hit in their place. @param {Slip[]} slips */
function drills(slips) {
  const usable = (/** @type {string} */ key) => /^[!-~]$/.test(key);
  const weak = slips.map(({ wanted }) => wanted).filter((key) => /^[\p{L}\p{N}\p{P}\p{S}]$/u.test(key));
  if (weak.length === 0) return [];
  const pool = [...weak, ...weak, ...slips.map(({ typed }) => typed).filter(usable)];
  const pick = () => pool[Math.floor(Math.random() * pool.length)];
  const line = (/** @type {number} */ index) => {
    const keys = Array.from({ length: DRILL_LENGTH }, pick);
    keys[index % DRILL_LENGTH] = weak[index % weak.length];
    return keys.join("");
  };
  return [...new Set(Array.from({ length: DRILLS }, (_, index) => line(index)))];
}

/** Lines that drill the weak keys; none if no key needs it. */
export const weakKeyDrills = () => drills(worstSlips());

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
