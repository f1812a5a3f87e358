// Reads a pasted class list. Whatever it decides or leaves out is in the reading, for the preview to show and undo.

/**
 * @typedef {"between" | "inside" | "columns"} Commas
 * @typedef {{commas?: Commas, columns?: string, heading?: boolean}} Choices `columns` are indexes, joined by "+".
 * @typedef {{names: string[], commas?: Commas, heading: string[], numbered: boolean, columns: string,
 *   offered: string[][]}} Reading `heading` is the rows that look like one; `offered` has each choice of columns.
 */

const WHOLE_NAME =
  /^((full|pupil|student)('?s)? )?names?$|^(pupil|student)s?$|^(学生|學生)?(姓名|名字)$|^(学生|學生)$/i;
const GIVEN_NAME = /^(first|given) ?name$|^forename$|^名$/i;
const FAMILY_NAME = /^(last|family) ?name$|^surname$|^姓$/i;
const TITLE = /[:：]$|名单|名單|名册|班$|班[)）]|\b(class|roster|register|list|year \d|grade \d)\b/i;
const NUMBER = /^[(（#]?\p{Nd}+[.．)）]?$/u;
const NUMBERING = /^(?:[(（#]?\p{Nd}+(?:[.．)）:：号]\s*|\s+(?:[-–]\s+)?|(?=\p{sc=Han}))|[-*•·①-⑳]\s*)(?=.)/u;
const SPACED_HAN = /^\p{sc=Han}{2,}( \p{sc=Han}{2,})+$/u;
// Two characters are often padded to the width of three.
const PADDED_HAN = /(^| )(\p{sc=Han}) (\p{sc=Han})(?= |$)/gu;
const COMMA = /[,，]/;
// A heading is among the first rows, under a title at most.
const TOP_ROWS = 4;

/** @param {string} cell */
const tidy = (cell) =>
  cell
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^"(.*)"$/, "$1")
    .replace(PADDED_HAN, "$1$2$3");

/** @param {string} cell */
const isHeading = (cell) => [WHOLE_NAME, GIVEN_NAME, FAMILY_NAME].some((pattern) => pattern.test(cell));

/** @param {string} line */
const commaCells = (line) => line.split(/[,，](?=(?:[^"]*"[^"]*")*[^"]*$)/).map(tidy);

/** @param {string[]} lines @returns {Commas} */
function guessCommas(lines) {
  if (lines.some((line) => line.includes("\t"))) return "inside";
  const rows = lines.map(commaCells).filter((cells) => cells.length > 1);
  const even = rows.length > 1 && rows.every((cells) => cells.length === rows[0].length);
  if (even && (rows[0].some(isHeading) || rows.every((cells) => cells.some((cell) => NUMBER.test(cell)))))
    return "columns";
  // "Smith, John" on every line.
  const paired = even && rows[0].length === 2 && rows.every((cells) => cells[1] && !/\p{sc=Han}/u.test(cells[1]));
  return paired ? "inside" : "between";
}

/** @param {string[]} heads @param {string[][]} rows @returns {string[]} The likeliest first. */
function columnChoices(heads, rows) {
  const width = Math.max(0, ...rows.map((cells) => cells.length));
  const filled = [...Array(width).keys()].filter((column) => rows.some((cells) => cells[column]));
  const worded = filled.filter((column) => rows.some((cells) => cells[column] && !NUMBER.test(cells[column])));
  const [whole, given, family] = [WHOLE_NAME, GIVEN_NAME, FAMILY_NAME].map((it) =>
    heads.findIndex((head) => it.test(head)),
  );
  const parts = heads[family] === "姓" ? [family, given] : [given, family];
  const named = whole >= 0 ? [whole] : parts.filter((column) => column >= 0);
  const choices = [named, ...worded.map((column) => [column]), worded.slice(0, 2), ...filled.map((column) => [column])];
  return [...new Set(choices.map((columns) => columns.join("+")).filter(Boolean))];
}

/** @param {string[]} cells @param {string} columns */
const joined = (cells, columns) =>
  columns
    .split("+")
    .map((column) => cells[Number(column)] ?? "")
    .join(" ")
    .trim()
    .replace(/^(\p{sc=Han}+) (\p{sc=Han}+)$/u, columns.includes("+") ? "$1$2" : "$&");

/** @param {string} text @param {Choices} [choices] @returns {Reading} */
export function readNames(text, choices = {}) {
  const lines = text.split(/[\r\n]+/).filter(tidy);
  const commas = COMMA.test(text) ? (choices.commas ?? guessCommas(lines)) : undefined;
  let rows = lines.map((line) => (commas === "columns" ? commaCells(line) : line.split("\t").map(tidy)));
  // One row of cells is a class written across the sheet.
  if (rows.length === 1) rows = rows[0].map((cell) => [cell]);

  const headed = rows.slice(0, TOP_ROWS).findIndex((cells) => cells.some(isHeading)) + 1;
  const top = rows.length > 1 ? headed || Number(TITLE.test(rows[0].join(" ").trim())) : 0;
  const heading = rows.slice(0, top).map((cells) => cells.filter(Boolean).join(" "));
  const body = rows.slice(choices.heading === false ? 0 : top);
  const offered = columnChoices(rows[headed - 1] ?? [], rows.slice(top));
  const columns = offered.find((it) => it === choices.columns) ?? offered[0] ?? "0";

  const entries = body
    .flatMap((cells) =>
      joined(cells, columns)
        .replace(/(\d)、(?=\D)/g, "$1. ")
        .split(commas === "between" ? /[、;；,，]/ : /[、;；]/),
    )
    .flatMap((entry) => tidy(entry).split(/ (?=\d+(?:[.．)）] ?\D| ?\p{sc=Han}))/u))
    .filter(Boolean);
  // A class may go by its numbers alone.
  const worded = entries.filter((entry) => !NUMBER.test(entry));
  const bare = (worded.length > 0 ? worded : entries).map((entry) => entry.replace(NUMBERING, ""));
  return {
    names: bare.map(tidy).flatMap((name) => (SPACED_HAN.test(name) ? name.split(" ") : [name])),
    commas,
    heading,
    numbered: String(bare) !== String(entries),
    columns,
    offered: offered.map((choice) => [
      choice,
      rows
        .slice(top, top + 2)
        .map((cells) => joined(cells, choice))
        .join(" / "),
    ]),
  };
}
