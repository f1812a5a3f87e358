// The server gives a long answer in pages. These read all of them, and resolve to nothing if one was refused.

/** @import {Session} from "../../types.js" */
/** @import {Lesson, Result} from "./types.js" */

/** A lesson's results, oldest first. @param {Session} session @param {{code?: string, lesson?: number, pupil?: string, player?: string}} fields */
export async function allResults(session, fields) {
  /** @type {Result[]} */
  const results = [];
  /** @type {string | undefined} */
  let after;
  do {
    const page = await session.ask({ type: "results", ...fields, after });
    if (!page) return undefined;
    results.push(...page.results);
    after = page.more;
  } while (after);
  return results;
}

/**
 * A class's lessons, oldest first.
 * @param {Session} session
 * @param {string} code
 * @param {(lessons: Lesson[]) => void} [showNewest] Gets the first page, if more are to come.
 */
export async function allLessons(session, code, showNewest) {
  /** @type {Lesson[]} */
  const lessons = [];
  /** @type {number | undefined} */
  let before;
  do {
    const page = await session.ask({ type: "class_history", code, before });
    if (!page) return undefined;
    lessons.unshift(...page.lessons);
    if (page.earlier && !before) showNewest?.(page.lessons);
    before = page.earlier;
  } while (before);
  return lessons;
}
