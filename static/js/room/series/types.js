// The shapes of a series in docs/protocol.md. No browser loads this file.

/**
 * @typedef {{player: string, name: string, label: string, rank: number, points: number, rank_before?: number,
 *   bot?: string}} Row
 * @typedef {{matches: number, played: number, standings: Row[]}} Series
 */

export {};
