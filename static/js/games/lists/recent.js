// The host's recent lists, kept in this browser alone. Each is saved as it was pasted or opened, with the choices
// beside it, so no choice can take anything from it.
import { device } from "../../lib/storage.js";

/** @import {Kind, List, Recent, Source} from "../../ui/lists/types.js" */

const VERSION = 2;
const MOST_OF_A_KIND = 8;
// Of all lists together, as UTF-8. Browsers give a site about 5 MiB, and some count two bytes for each character.
const MOST_SAVED_BYTES = 2 * 1024 * 1024;

/** @param {Recent | null} list */
const isWhole = (list) =>
  list?.choices instanceof Object &&
  [list.id, list.text, list.name ?? "", list.file ? list.file.name : ""].every((value) => typeof value === "string");

const stored = () => /** @type {{version?: number, lists?: unknown} | null} */ (device.get("lists"));

/** @returns {Recent[]} */
function all() {
  const before = stored();
  if (before?.version === 1 && Array.isArray(before.lists)) migrate(before.lists);
  const { version, lists } = stored() ?? {};
  return version === VERSION && Array.isArray(lists) ? lists.filter(isWhole) : [];
}

/** What a later version has stored is left alone. @param {Recent[]} lists */
function save(lists) {
  if (!(Number(stored()?.version) > VERSION)) device.set("lists", { version: VERSION, lists });
}

/** @param {Recent[]} lists */
const fit = (lists) => new Blob([JSON.stringify(lists)]).size <= MOST_SAVED_BYTES;

/** The latest first. @param {Kind} kind */
export const recentLists = (kind) => all().filter((list) => list.kind === kind);

/**
 * The source takes the place of its own earlier draft, and of a list with the same content.
 * @param {Kind} kind @param {Source} source
 * @returns {"large" | "full" | undefined} Why it does not fit. All that was saved then stays as it is.
 */
export function remember(kind, source) {
  const isSame = (/** @type {Source} */ { text, file }) => text === source.text && file?.base64 === source.file?.base64;
  const earlier = recentLists(kind).filter(({ id }) => id !== source.id);
  const name = source.name ?? earlier.find(isSame)?.name;
  const ofKind = [{ ...source, kind, name }, ...earlier.filter((other) => !isSame(other))];
  const lists = [...ofKind.slice(0, MOST_OF_A_KIND), ...all().filter((other) => other.kind !== kind)];
  if (!fit(lists)) return fit(lists.slice(0, 1)) ? "full" : "large";
  save(lists);
  return undefined;
}

/** @param {string} id */
export const forget = (id) => save(all().filter((list) => list.id !== id));

/**
 * Version 1 held the entries that a room was given, and not the source that they were read from.
 * @typedef {List & {id: string, kind: Kind}} OldList
 */

/** @param {unknown} value */
const areStrings = (value) => Array.isArray(value) && value.every((item) => typeof item === "string");

/** @param {OldList | null} list */
const isWholeOldList = (list) =>
  areStrings([list?.id, list?.name]) &&
  (list?.kind === "text" ? typeof list.text === "string" : areStrings(list?.words) && areStrings(list?.hints));

/** @param {OldList} list @returns {Recent} */
function convert({ id, kind, name, text, words = [], hints = [] }) {
  if (hints.length === 0)
    return { id, kind, name, text: text ?? words.join("\n"), choices: { separator: "none", heading: false } };
  const cell = (value = "") => (/^["#]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value);
  const rows = words.map((word, index) => `${cell(word)}\t${cell(hints[index])}`);
  // Under this header line of Anki's, no row is taken for a title or a heading, and no tag for markup.
  return { id, kind, name, text: ["#html:false", ...rows].join("\n"), choices: { word_column: 1, meaning_column: 2 } };
}

/** Saves each as text that can be edited, with the choices that read it back as it was. @param {OldList[]} lists */
function migrate(lists) {
  save(lists.filter(isWholeOldList).map(convert));
}
