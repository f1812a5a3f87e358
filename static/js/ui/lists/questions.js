// What the server was not sure of, as questions that one click answers. It has no DOM.
import { t, tOr } from "../../lib/i18n.js";
import { nameColumns, tickRows } from "./choices.js";

/** @import {Choices, Question, Reading} from "./types.js" */
/** @typedef {{label: string, changes: (choices: Choices) => Choices, isNow: boolean}} Answer `isNow`: the preview shows it. */

/** @param {Question} question @param {Reading} reading @returns {[Answer["changes"], boolean][]} Yes, and then no. */
function answersTo({ code, values = {} }, reading) {
  /** @type {(key: string, yes: unknown, no: unknown, isYes: boolean) => [Answer["changes"], boolean][]} */
  const either = (key, yes, no, isYes) => [
    [() => ({ [key]: yes }), isYes],
    [() => ({ [key]: no }), !isYes],
  ];
  switch (code) {
    case "separator":
      return either("separator", values.separator, "none", reading.separator === values.separator);
    case "heading":
      return either("heading", true, false, Boolean(reading.heading?.used));
    case "repeats":
      return either("repeats", true, false, Boolean(values.kept));
    case "lines":
      return either("lines", true, false, Boolean(reading.lines));
    case "odd_rows": {
      const rows = String(values.rows);
      const areUsed = reading.table?.find(({ number }) => number === Number.parseInt(rows, 10))?.use === "entry";
      return [true, false].map((isYes) => [(choices) => tickRows(choices, rows, isYes), isYes === areUsed]);
    }
    // No is said by choosing another column in the table.
    case "word_column":
      return [[() => ({ word_column: reading.word_column }), false]];
    case "name_columns":
      return [[() => nameColumns(reading.name_columns ?? []), false]];
    default:
      return [];
  }
}

/** The sheet is not among them: its menu stands above the table. @param {Reading} reading @returns {{code: string, text: string, answers: Answer[]}[]} */
export function questionsOf(reading) {
  return (reading.questions ?? []).flatMap((question) => {
    const { code, values = {} } = question;
    const answers = answersTo(question, reading).map(([changes, isNow], index) => ({
      label: t(`lists.ask.${code}.${index ? "no" : "yes"}`),
      changes,
      isNow,
    }));
    const separator = tOr(`lists.separator.${values.separator}`, `“${values.separator}”`);
    return answers.length > 0 ? { code, text: t(`lists.ask.${code}`, { ...values, separator }), answers } : [];
  });
}
