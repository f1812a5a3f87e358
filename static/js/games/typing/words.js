import { isAscii } from "./judge.js";

// The server's limits on a list, checked here too so that the host learns which line is at fault.
const MOST_LINES = 500;
const LONGEST_LINE = 200;
const MOST_BYTES = 48 * 1024;
// Word processors and web pages leave these in copied text, and nobody can type them.
const STRAY = /[\ufeff\u200b\u200e\u200f\u2060\u00ad]/g;
/** Far above any list that could pass, and small enough to read without stalling the page. */
export const LARGEST_FILE = 1024 * 1024;

/**
 * A file's text as Notepad, Excel or an older Chinese Windows saved it; undefined if it is none of those.
 * @param {Uint8Array} bytes
 */
export function decode(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return read(bytes, "utf-16le");
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return read(bytes, "utf-16be");
  if (!bytes.includes(0)) return read(bytes, "utf-8") ?? (isEverydayGbk(bytes) ? read(bytes, "gb18030") : undefined);
  // Almost any bytes decode as UTF-16, so without its mark the reading must also look like a list.
  const readings = [read(bytes, "utf-16le"), read(bytes, "utf-16be")];
  const likely = readings.filter((text) => text && (text.includes("\n") || isAscii(text)));
  return likely.length === 1 ? likely[0] : undefined;
}

/** @param {Uint8Array} bytes @param {string} encoding */
function read(bytes, encoding) {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Latin-1, Big5 and Shift JIS often decode as GBK too, but outside its common range. @param {Uint8Array} bytes */
function isEverydayGbk(bytes) {
  let [wide, common] = [0, 0];
  for (let index = 0; index < bytes.length; index++) {
    if (bytes[index] < 0x80) continue;
    wide++;
    if (bytes[index] > 0xa0 && bytes[index + 1] > 0xa0) common++;
    index++;
  }
  return common >= 0.8 * wide;
}

/**
 * The lines of a list, or the first thing wrong with it as the key and values of a text.
 * @param {string} text
 * @returns {{words: string[], problem?: [string, Record<string, number>]}}
 */
export function parseWords(text) {
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(STRAY, "").replace(/\s+/g, " ").trim());
  const words = lines.filter(Boolean);
  const long = lines.findIndex((line) => [...line].length > LONGEST_LINE);
  const control = lines.findIndex((line) => /[\p{Cc}\u202a-\u202e\u2066-\u2069\ufffd]/u.test(line));
  if (words.length === 0) return { words, problem: ["words.empty", {}] };
  if (words.length > MOST_LINES) return { words, problem: ["words.lines", { count: words.length, most: MOST_LINES }] };
  if (long >= 0) return { words, problem: ["words.long", { line: long + 1, most: LONGEST_LINE }] };
  if (control >= 0) return { words, problem: ["words.control", { line: control + 1 }] };
  // Measured as it will be sent, since a message that is too large closes the socket.
  const bytes = (/** @type {string} */ text) => new TextEncoder().encode(text).length;
  if (bytes(words.join("")) > MOST_BYTES || bytes(JSON.stringify(words)) > 63 * 1024) {
    return { words, problem: ["words.large", {}] };
  }
  return { words };
}
