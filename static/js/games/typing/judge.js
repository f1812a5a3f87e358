// The server's judging, mirrored so that feedback agrees with the verdict. A test compares the two.

/**
 * What counts as the same key: equivalents.json, which the server reads too.
 * @typedef {object} Equivalents
 * @property {Record<string, string>} doubled One key gives both characters.
 * @property {Record<string, string>} marks A key, and what input methods, smart punctuation and other scripts put in
 *   its place.
 * @property {Record<string, string>} either Marks that different input methods put on different keys.
 * @property {Record<string, string[]>} spellings Further ways to type a mark that a prompt holds.
 * @property {string} accents A pattern of what lenient judging drops. Vowel signs and voicing marks stay.
 * @property {Record<string, string>} letters What lenient judging spells plainly.
 */

/** @param {Equivalents} table */
const indexed = ({ doubled, marks, either, spellings, accents, letters }) => ({
  doubled: Object.entries(doubled),
  keyOf: new Map(Object.entries(marks).flatMap(([key, its]) => [...its].map((mark) => [mark, key]))),
  keysOf: new Map(Object.entries(either)),
  spellings: new Map(Object.entries(spellings)),
  spelled: new RegExp(
    `(${Object.keys(spellings)
      .sort((one, other) => other.length - one.length)
      .join("|")})`,
  ),
  accents: new RegExp(accents, "g"),
  plain: new Map(Object.entries(letters)),
});

/** @type {ReturnType<typeof indexed>} */
let table;

/** Must come before any judging. @param {Equivalents} equivalents */
export function useEquivalents(equivalents) {
  table = indexed(equivalents);
}

/** A typing game's `load`. The table is fetched, since the oldest supported browsers cannot import JSON. */
export async function loadEquivalents() {
  if (table) return;
  const response = await fetch(new URL("equivalents.json", import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  useEquivalents(await response.json());
}

/** @param {string} text */
const isAscii = (text) => /^\p{ASCII}*$/u.test(text);

/** Whether a text has characters that are picked from an input method's candidates. @param {string} text */
export const needsCandidates = (text) => /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text);

/** How many items two sequences begin with alike. @param {ArrayLike<string>} one @param {ArrayLike<string>} other */
export function sharedStart(one, other) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/** @param {string} text @param {Map<string, string>} by */
const translate = (text, by) => [...text].map((char) => by.get(char) ?? char).join("");

/** The keys that make a text. @param {string} text @param {boolean} [lenient] Without case and accents. */
export function keysOf(text, lenient = false) {
  const single = table.doubled.reduce((rest, [pair, key]) => rest.replaceAll(pair, key), text);
  // Before NFKC, which takes some marks apart, and after it, which makes others.
  const keys = translate(translate(single, table.keyOf).normalize("NFKC"), table.keyOf);
  if (lenient !== true) return [...keys];
  return [...translate(keys.toLowerCase().normalize("NFD").replace(table.accents, "").normalize("NFC"), table.plain)];
}

/** @param {string} one @param {string} other */
export const sameKey = (one, other) =>
  one === other || Boolean(table.keysOf.get(other)?.includes(one) || table.keysOf.get(one)?.includes(other));

/** Vietnamese keyboards type `o`, and replace it by `ơ` and then `ớ`. @param {string} typed @param {string} wanted */
export function onItsWay(typed, wanted) {
  const parts = (/** @type {string} */ key) => [...key.normalize("NFD").replace("đ", "d̵").replace("Đ", "D̵")];
  return parts(typed).every((part) => parts(wanted).includes(part));
}

/** @param {string} text @param {boolean} lenient */
const fold = (text, lenient) => [...keysOf(text, lenient).join("").trim()];

/** The keys that may stand for a stretch of a prompt. @param {string} part @param {boolean} lenient */
const waysToType = (part, lenient) => [
  keysOf(part, lenient),
  ...(table.spellings.get(part) ?? []).map((way) => [...way]),
];

/** Cuts a prompt into stretches, and gives the ways to type each. @param {string} prompt @param {boolean} lenient */
export const spellingsOf = (prompt, lenient) => prompt.split(table.spelled).map((part) => waysToType(part, lenient));

/** Whether the keys agree for as far as both go. @param {string[]} way @param {string[]} typed @param {number} at */
const agree = (way, typed, at) => typed.slice(at, at + way.length).every((key, index) => sameKey(key, way[index]));

/** Whether `judge` would say "right". @param {string} prompt @param {string} answer */
export function matches(prompt, answer, lenient = false) {
  if (prompt === answer) return true;
  const typed = fold(answer, lenient);
  const parts = spellingsOf(prompt, lenient);
  const [first, last] = [parts[0], parts[parts.length - 1]];
  first[0] = [...first[0].join("").trimStart()];
  last[0] = [...last[0].join("").trimEnd()];
  let ends = [0];
  for (const ways of parts) {
    const next = ends.flatMap((at) => ways.filter((way) => agree(way, typed, at)).map((way) => at + way.length));
    ends = [...new Set(next)].filter((at) => at <= typed.length);
  }
  return ends.includes(typed.length);
}

/** @param {string} prompt @param {string} answer @param {boolean} [lenient] Also ignores case and accents. */
export function judge(prompt, answer, lenient = false) {
  if (matches(prompt, answer, lenient)) return "right";
  const typed = fold(answer, lenient);
  if (typed.length === 0) return "blank";
  if (isAscii(prompt) && !typed.every((key) => isAscii(key) || table.keysOf.has(key))) return "input_method";
  return "wrong";
}

/** What a reader sees as the characters of a text. @param {string} text @returns {string[]} */
export const characters = (text) => text.match(/……|⋯⋯|——|[^\p{M}](?:[\p{M}\p{Emoji_Modifier}ﾞﾟ]|\u200d.)*|./gsu) ?? [];

/**
 * How each character of the prompt has been typed so far, and whether the answer runs on past its end.
 * @param {string} prompt
 * @param {string} answer
 */
export function compare(prompt, answer, lenient = false) {
  const typed = keysOf(answer.trimStart(), lenient);
  const perfect = matches(prompt, answer, lenient);
  let at = 0;
  const marks = characters(prompt).map((char) => {
    const ways = waysToType(char, lenient).sort((one, other) => other.length - one.length);
    const fitting = ways.filter((way) => agree(way, typed, at));
    const left = typed.length - at;
    const way = fitting.find((way) => way.length === left) ?? fitting[0];
    at += (way ?? ways[ways.length - 1]).length;
    if (perfect) return "right";
    if (!way) return "wrong";
    return way.length <= left ? "right" : "open";
  });
  return { marks, overrun: !perfect && typed.length > at };
}
