// A player's own figures: bests, weak keys, and the recent speeds that rivals are matched to. They stay in this
// browser; docs/browser.md gives the format.
import { device } from "../../lib/storage.js";

const VERSION = 1;
// Older slips fade, so that a key the player has mastered leaves the list.
const FADE = 0.8;
const KEPT_SLIPS = 30;
const DRILLS = 10;
const DRILL_LENGTH = 5;

/** @typedef {{score: number, speed: number}} Best */
/** @typedef {{wanted: string, typed: string, weight: number}} Slip */
/**
 * @typedef {{score: number, speed?: number, hits?: number, unranked?: string, untrusted?: string}} Ending A `run_over`
 *   or a standing.
 */

/** Whatever is damaged is left out. */
function load() {
  const stored = /** @type {{bests?: object, slips?: unknown} | null} */ (device.get("personal"));
  /** @type {[string, Best][]} */
  const bests = Object.entries(stored?.bests ?? {});
  /** @type {Slip[]} */
  const slips = Array.isArray(stored?.slips) ? stored.slips : [];
  return {
    bests: new Map(bests.filter(([, best]) => Number.isFinite(best?.score) && Number.isFinite(best?.speed))),
    slips: slips.filter(
      (slip) => typeof slip?.wanted === "string" && typeof slip.typed === "string" && slip.weight > 0,
    ),
  };
}

/**
 * Adds a finished run, and returns the best before it.
 * @param {string} rules
 * @param {Best | undefined} result Absent for a run that cannot be compared with others.
 * @param {string[][]} newSlips
 */
function record(rules, result, newSlips) {
  const { bests, slips } = load();
  const previous = bests.get(rules) ?? null;
  if (result) {
    const best = (/** @type {keyof Best} */ key) => Math.max(result[key], previous?.[key] ?? 0);
    bests.set(rules, { score: best("score"), speed: best("speed") });
  }
  for (const slip of slips) slip.weight *= FADE;
  for (const [wanted, typed] of newSlips) {
    const known = slips.find((slip) => slip.wanted === wanted && slip.typed === typed);
    if (known) known.weight++;
    else slips.push({ wanted, typed, weight: 1 });
  }
  const kept = slips.filter(({ weight }) => weight > 0.3).sort((a, b) => b.weight - a.weight);
  device.set("personal", { version: VERSION, bests: Object.fromEntries(bests), slips: kept.slice(0, KEPT_SLIPS) });
  return previous;
}

/** Whether a run may be compared with others. @param {Ending} ending */
export const isRanked = ({ hits, unranked, untrusted }) => Boolean(hits) && !unranked && !untrusted;

/**
 * Adds a run to the player's figures, once. Called as the run ends, so that leaving before the results loses nothing.
 * @param {{slips: string[][], previousBest?: Best | null}} run Gains `previousBest`, for the caller to save.
 * @param {{game: string, rules: string, unit: string}} kind `rules` is the key of its best.
 * @param {Ending} ending
 */
export function keepRun(run, { game, rules, unit }, ending) {
  if (run.previousBest !== undefined) return;
  const { score, speed = 0, hits, untrusted } = ending;
  if (hits && speed && !untrusted) noteSpeed(game, unit, speed);
  run.previousBest = record(rules, isRanked(ending) ? { score, speed: Math.round(speed) } : undefined, run.slips);
}

export const worstSlips = () => load().slips.slice(0, 4);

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

const KEPT_SPEEDS = 5;
const NEWCOMER = 35;
// The limits of a rival's speed.
export const [SLOWEST, FASTEST] = [5, 300];
// The first rival is the player's match, and the others spread around it.
const SHARES = [1, 1.15, 0.85, 1.3];

/** How fast the player has lately been in a game. @param {string} game @param {string} unit */
function loadSpeeds(game, unit) {
  const speeds = device.get(`speeds.${game}.${unit}`);
  return Array.isArray(speeds) ? speeds.filter((speed) => Number.isFinite(speed) && speed > 0) : [];
}

/** @param {string} game @param {string} unit @param {number} speed */
function noteSpeed(game, unit, speed) {
  device.set(`speeds.${game}.${unit}`, [...loadSpeeds(game, unit), Math.round(speed)].slice(-KEPT_SPEEDS));
}

/** The median, so that one run given up halfway does not count. @param {string} game @param {string} unit */
function recentSpeed(game, unit) {
  const speeds = loadSpeeds(game, unit).sort((a, b) => a - b);
  return /** @type {number} */ (speeds[speeds.length >> 1] ?? NEWCOMER);
}

/** @param {number} speed */
export const allowedSpeed = (speed) => Math.min(FASTEST, Math.max(SLOWEST, Math.round(speed)));

/** The speed of a rival for this player. @param {string} game @param {string} [unit] @param {number} [index] */
export const rivalSpeed = (game, unit = "wpm", index = 0) => allowedSpeed(recentSpeed(game, unit) * SHARES[index]);
