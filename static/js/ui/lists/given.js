// What a room is given of a reading, and whether the room has it. It has no DOM.

/** @import {List, Shown} from "./types.js" */

const LONGEST_NAME = 40;

/** @param {Shown} shown @returns {List | undefined} */
export function listOf({ source, reading, hard }) {
  const { words, hints = [], text, part = [1, 1], total = 1 } = reading;
  const range = part[1] - part[0] + 1 < total ? ` ${[...new Set(part)].join("–")}` : "";
  // Never made of the words themselves, which a match from memory must not show.
  const found = reading.name && [...reading.name].slice(0, LONGEST_NAME - range.length).join("") + range;
  const name = source.name ?? found ?? "";
  if (text) return { name, text };
  /** @type {(value: string, index: number) => boolean} */
  const isKept = (_, index) => !(source.withoutHard && index in hard);
  return words && { name, words: words.filter(isKept), hints: hints.filter(isKept) };
}

/** A room keeps no meanings if all are empty, and no name of a text. @param {List} list */
const contentOf = ({ name = "", words, hints = [], text }) =>
  JSON.stringify(text ?? [name.trim().split(/\s+/), words, hints.some(Boolean) ? hints : []]);

/** @param {List | undefined} a @param {List | undefined} b */
export const isSameList = (a, b) => Boolean(a && b && contentOf(a) === contentOf(b));

/** In entries, or characters. @param {List} list */
export const sizeOf = ({ words, text = "" }) => words?.length ?? [...text].length;
