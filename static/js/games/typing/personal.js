// A player's own figures. They stay in this browser; docs/browser.md gives the format.
import { device } from "../../lib/storage.js";
import { noteSpeed } from "./speeds.js";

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
  const stored = /** @type {{version?: unknown, bests?: object, slips?: unknown} | null} */ (device.get("personal"));
  const known = stored?.version === VERSION;
  /** @type {[string, Best][]} */
  const bests = known ? Object.entries(stored.bests ?? {}) : [];
  /** @type {Slip[]} */
  const slips = known && Array.isArray(stored.slips) ? stored.slips : [];
  return {
    newer: Number(stored?.version) > VERSION,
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
  const { newer, bests, slips } = load();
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
  // What a later version wrote is not this one's to overwrite.
  if (!newer)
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
