// What the typing games' messages share, for the type checker. No browser loads this file.

/**
 * @typedef {import("../../types.js").Standing & {hits?: number, ms?: number, reason?: string, speed?: number,
 *   ping?: number, unranked?: string, untrusted?: string, accuracy?: number, misses?: number}} Standing
 * @typedef {import("../../types.js").MatchOver<Standing> & {unit?: string}} MatchOver
 * @typedef {import("../../types.js").BoardEntry & {hits: number, ms: number, speed: number, unit: string,
 *   accuracy?: number}} BoardEntry
 */

export {};
