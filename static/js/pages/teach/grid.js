// Turns a class's history into the gradebook's rows and columns. It has no DOM.

/** @import {Figures, Kind, Lesson, Pupil} from "../../room/class/types.js" */
/** @typedef {{began: number, day: string, present: Set<string>, absent: Set<string>, parts: Lesson[]}} Column */
/** @typedef {{attendance: "present" | "absent" | "", figures?: Figures}} Cell It is blank before the pupil joined. */

/** Runs of different kinds are never compared. @param {Kind} kind */
export const kindKey = ({ game, rules, mode, unit }) => JSON.stringify([game, rules, mode, unit]);

/** One for each lesson, oldest first. @param {Lesson[]} parts */
export function columnsOf(parts) {
  /** @type {Map<number, Column>} */
  const columns = new Map();
  for (const part of parts) {
    const { began, day, present, absent } = part;
    const column = columns.get(began) ?? { began, day, present: new Set(present), absent: new Set(absent), parts: [] };
    column.parts.push(part);
    columns.set(began, column);
  }
  return [...columns.values()];
}

/** The kinds of run that were played, the most recent first. @param {Lesson[]} parts @returns {Map<string, Kind>} */
export const kindsOf = (parts) =>
  new Map(
    parts
      .filter(({ game }) => game)
      .reverse()
      .map((part) => [kindKey(part), part]),
  );

/** A pupil's words known, or the class's median, in per cent of those asked. @param {Figures} figures */
export const knownPercent = ({ known = 0, asked, known_percent }) => (asked ? (100 * known) / asked : known_percent);

/**
 * The cells for one kind of run, the figure that its trend lines follow, and the lowest and highest, which they share.
 * @param {Column[]} columns
 * @param {Pupil[]} pupils
 * @param {string} kind
 */
export function gridOf(columns, pupils, kind) {
  const medians = columns.map(({ parts }) => parts.find((part) => part.game && kindKey(part) === kind));
  /** @type {Cell[][]} */
  const rows = pupils.map(({ id }) =>
    columns.map(({ present, absent }, index) => ({
      attendance: present.has(id) ? "present" : absent.has(id) ? "absent" : "",
      figures: medians[index]?.pupils[id],
    })),
  );
  const isVocabulary = medians.some((part) => part?.known_percent !== undefined);
  const trendOf = (/** @type {Cell} */ { figures }) =>
    figures && (isVocabulary ? knownPercent(figures) : figures.speed);
  const values = rows.flat().flatMap((cell) => trendOf(cell) ?? []);
  const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const high = values.reduce((a, b) => Math.max(a, b), low);
  return { medians, rows, low, high, trendOf, isVocabulary };
}
