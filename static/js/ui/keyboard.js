// A picture of a US QWERTY keyboard, and which finger types what on it.
import { beside, loadAssets, PAGE } from "../lib/assets.js";
import { h } from "../lib/dom.js";

/** Each row's characters without and with Shift, and the finger for each, from 0 (left little) to 7 (right little). */
const ROWS = [
  { plain: "`1234567890-=", shifted: "~!@#$%^&*()_+", fingers: "0012334456777", after: "Backspace" },
  { plain: "qwertyuiop[]\\", shifted: "QWERTYUIOP{}|", fingers: "0123344567777", before: "Tab" },
  { plain: "asdfghjkl;'", shifted: 'ASDFGHJKL:"', fingers: "01233445677", before: "CapsLock", after: "Enter" },
  { plain: "zxcvbnm,./", shifted: "ZXCVBNM<>?", fingers: "0123344567", before: "ShiftLeft", after: "ShiftRight" },
];
export const THUMB = 8;
/** The face and the finger of each key that types no character. @type {Record<string, [string, number]>} */
const WIDE = {
  Backspace: ["⌫", 7],
  Tab: ["Tab", 0],
  CapsLock: ["Caps", 0],
  Enter: ["Enter", 7],
  ShiftLeft: ["Shift", 0],
  ShiftRight: ["Shift", 7],
  " ": ["", THUMB],
};

/**
 * How a character is typed, or nothing if this keyboard lacks it. `shift` is on the other side from the key.
 * @param {string} char Or the name of a key, such as "Backspace".
 * @returns {{key: string, finger: number, shift?: string} | undefined}
 */
export function strokeOf(char) {
  if (Object.hasOwn(WIDE, char)) return { key: char, finger: WIDE[char][1] };
  for (const { plain, shifted, fingers } of char.length === 1 ? ROWS : []) {
    const at = Math.max(plain.indexOf(char), shifted.indexOf(char));
    if (at < 0) continue;
    const [key, finger] = [plain[at], Number(fingers[at])];
    return key === char ? { key, finger } : { key, finger, shift: finger < 4 ? "ShiftRight" : "ShiftLeft" };
  }
  return undefined;
}

/** The `code` of each key that is no letter or digit. @type {Record<string, string>} */
const CODES = {
  Backquote: "`",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Slash: "/",
};

/**
 * Whether a key typed something other than the picture says. Chinese punctuation comes from an input method, and is
 * no sign of another layout.
 * @param {Pick<KeyboardEvent, "code" | "key" | "altKey" | "ctrlKey" | "metaKey">} event
 */
export function isOtherLayout({ code, key, altKey, ctrlKey, metaKey }) {
  const pictured = CODES[code] ?? code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase();
  if (!pictured || altKey || ctrlKey || metaKey || !/^[!-~\p{Ll}\p{Lu}]$/u.test(key)) return false;
  return strokeOf(key)?.key !== pictured;
}

/** Call this before showing a picture. */
export const loadKeyboard = () => loadAssets(PAGE, { styles: [beside(import.meta, "keyboard.css")] });

/**
 * The picture, which screen readers skip. `keys` has each key by its unshifted character or its name. A key's colour
 * is its `--tint`, and the picture is as wide as its parent lets it be.
 */
export function keyboardPicture() {
  /** @type {Map<string, HTMLElement>} */
  const keys = new Map();
  /** @param {string} key @param {string} [above] */
  function draw(key, above = "") {
    const isLetter = /^[a-z]$/.test(key);
    const face = WIDE[key]?.[0] ?? (isLetter ? above : key);
    const attributes = { class: WIDE[key] && "wide", "data-key": key, "data-finger": strokeOf(key)?.finger };
    const el = h("b", attributes, above && !isLetter && h("small", {}, above), face);
    keys.set(key, el);
    return el;
  }
  const rows = ROWS.map(({ plain, shifted, before, after }) =>
    h("div", {}, before && draw(before), ...[...plain].map((key, at) => draw(key, shifted[at])), after && draw(after)),
  );
  const attributes = { class: "keyboard", "aria-hidden": "true", translate: "no" };
  return { el: h("div", attributes, ...rows, h("div", {}, draw(" "))), keys };
}
