// The shapes of a class in docs/protocol.md. No browser loads this file.

/**
 * @typedef {{id: string, name: string, player?: string}} Pupil
 * @typedef {{matches: number, speed?: number, accuracy?: number}} Figures
 * @typedef {Figures & {day: string, unit?: string, pupils: Record<string, Figures>}} Lesson
 * @typedef {{type: "host_key", key: string} | {type: "class_history", lessons: Lesson[]}} ClassMessage
 */

export {};
