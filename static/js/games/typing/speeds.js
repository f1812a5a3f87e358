// How fast the player has lately been in each game, to match rivals to. docs/browser.md gives the format.
import { device } from "../../lib/storage.js";

const KEPT = 5;
const NEWCOMER = 35;

/** @param {string} game @param {string} unit */
function load(game, unit) {
  const speeds = device.get(`speeds.${game}.${unit}`);
  return Array.isArray(speeds) ? speeds.filter((speed) => Number.isFinite(speed) && speed > 0) : [];
}

/** @param {string} game @param {string} unit @param {number} speed */
export function noteSpeed(game, unit, speed) {
  device.set(`speeds.${game}.${unit}`, [...load(game, unit), Math.round(speed)].slice(-KEPT));
}

/** The median, so that one run given up halfway does not count. @param {string} game @param {string} unit */
export function recentSpeed(game, unit) {
  const speeds = load(game, unit).sort((a, b) => a - b);
  return /** @type {number} */ (speeds[speeds.length >> 1] ?? NEWCOMER);
}
