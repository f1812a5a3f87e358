// What each of the host's clicks in a preview asks of the server. It has no DOM.

/** @import {Choices, Reading, Row, Source} from "./types.js" */

/** @returns {Source} */
export const newSource = (text = "") => ({ id: Math.random().toString(36).slice(2), text, choices: {} });

/** The numbers in "3,7-9". */
function rowsIn(ranges = "") {
  return [...String(ranges).matchAll(/(\d+)(?:-(\d+))?/g)].flatMap(([, first, last = first]) =>
    Array.from({ length: Number(last) - Number(first) + 1 }, (_, index) => Number(first) + index),
  );
}

/** The reverse, and nothing for no rows. @param {number[]} rows */
function rangesOf(rows) {
  const all = new Set(rows);
  const starts = [...all].filter((row) => !all.has(row - 1)).sort((a, b) => a - b);
  const ranges = starts.map((first) => {
    let last = first;
    while (all.has(last + 1)) last++;
    return first === last ? first : `${first}-${last}`;
  });
  return ranges.join() || undefined;
}

/** @param {Choices} choices @param {string} ranges @param {boolean} areUsed @returns {Choices} */
export function tickRows(choices, ranges, areUsed) {
  const rows = rowsIn(ranges);
  /** @type {(before: string | undefined, isAdded: boolean) => string | undefined} */
  const edited = (before, isAdded) =>
    rangesOf([...rowsIn(before).filter((row) => !rows.includes(row)), ...(isAdded ? rows : [])]);
  return { skip: edited(choices.skip, !areUsed), keep: edited(choices.keep, areUsed) };
}

/** Ticking the row that may be a heading also answers that question. @param {Choices} choices @param {Reading} reading @param {number} number @param {boolean} isUsed */
export function tickRow(choices, { questions = [] }, number, isUsed) {
  const isAsked = questions.some(({ code, values }) => code === "heading" && values?.number === number);
  return isAsked ? { heading: !isUsed } : tickRows(choices, String(number), isUsed);
}

const OF_ROWS = { skip: undefined, keep: undefined };
const OF_COLUMNS = { word_column: undefined, meaning_column: undefined, name_columns: undefined, heading: undefined };

/** Another sheet or separator makes other rows and columns, so what was chosen of the old ones goes. @param {Choices} choices @param {Choices} changes @returns {Choices} */
export function withChanges(choices, changes) {
  const isReshaped = "sheet" in changes || "separator" in changes;
  return { ...choices, ...(isReshaped && { ...OF_ROWS, ...OF_COLUMNS, part: undefined }), ...changes };
}

/** Ticks go by the rows' numbers, so they outlast only an edit that moves no row. @param {Source} source @param {string} text @returns {Source} */
export function withText(source, text) {
  // Entries may also stand side by side, between commas.
  const [before, after] = [source.text, text].map((it) => it.trimEnd().replace(/[^\n\t,，;；、]/g, ""));
  const isWithinLines = before === after && before.includes("\n");
  const isAtTheEnd = text.startsWith(source.text.trimEnd());
  return { ...source, text, choices: { ...source.choices, ...(isWithinLines || isAtTheEnd ? {} : OF_ROWS) } };
}

/**
 * Gives a column of a word list a role. Words and meanings swap places, since a list always has a column of words.
 * @param {Reading} reading @param {number} column @param {string} role "word", "meaning" or empty.
 * @returns {Choices}
 */
export function giveRole({ word_column: word = 1, meaning_column, columns = [] }, column, role) {
  const meaning = meaning_column ?? 0;
  if (role === "word") return { word_column: column, meaning_column: column === meaning ? word : meaning };
  if (column !== word) return { word_column: word, meaning_column: role ? column : 0 };
  return { word_column: meaning || (column % columns.length) + 1, meaning_column: role ? column : 0 };
}

/** @param {number[][]} blocks @returns {Choices} */
export const nameColumns = (blocks) => ({ name_columns: blocks.map((block) => block.join()).join(";") });

/**
 * Adds a column to the name, or as a further block if blocks stand side by side; or takes it out, unless it is the last.
 * @param {number[][]} blocks @param {number} column
 */
export function toggleNameColumn(blocks, column) {
  if (!blocks.flat().includes(column))
    return nameColumns(blocks.length > 1 ? [...blocks, [column]] : [[...blocks.flat(), column]]);
  const rest = blocks.map((block) => block.filter((it) => it !== column)).filter((block) => block.length > 0);
  return nameColumns(rest.length > 0 ? rest : blocks);
}

/** The columns in use, from 1. @param {Reading} reading */
export const usedColumns = ({ name_columns, word_column = 1, meaning_column }) =>
  name_columns?.flat() ?? (meaning_column ? [word_column, meaning_column] : [word_column]);

/**
 * The rows of the part in use and those left out. An entry's cells are shown as they were read, without marks or numbering.
 * @param {Reading} reading
 * @returns {(Row & {entry?: number})[]} `entry` is the index among the words or names.
 */
export function shownRows(reading) {
  const { table = [], words, hints = [], names } = reading;
  const count = table.filter(({ use }) => use === "entry").length;
  if (count === 0) return table;
  const [first, second] = usedColumns(reading);
  const values = words ?? (second ? undefined : names);
  let entry = -1;
  return table
    .filter(({ use }) => use !== "other_part")
    .map((row) => {
      if (row.use !== "entry" || values?.length !== count) return row;
      const cells = [...row.cells];
      cells[first - 1] = values[++entry];
      if (second && hints.length > 0) cells[second - 1] = hints[entry];
      return { ...row, cells, entry };
    });
}

/** Adds the characters that cannot be typed to those left out of a text. @param {Choices} choices @param {Record<number, string>} hard @returns {Choices} */
export function withoutCharacters({ without = "" }, hard) {
  const MOST = 200;
  return { without: [...new Set(without + Object.values(hard).join(""))].slice(0, MOST).join("") };
}
