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

/**
 * The cells for one kind of run, and the lowest and highest speed among them, which all trend lines share.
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
  const speeds = rows.flat().flatMap(({ figures }) => figures?.speed ?? []);
  const low = speeds.reduce((a, b) => Math.min(a, b), speeds[0] ?? 0);
  const high = speeds.reduce((a, b) => Math.max(a, b), low);
  return { medians, rows, low, high };
}
