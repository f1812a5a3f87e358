// Turns what a browser reports into committed text and slips. The text is read from the field and never from key
// events, which is what makes input methods, dead keys, AltGr and phone keyboards all work alike.
import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { judge, keysOf, sameKey } from "./judge.js";

const IME_KEY_CODE = 229;
const touch = matchMedia("(pointer: coarse)");

/** Whether a text has characters that are picked from an input method's candidates. @param {string} text */
export const needsCandidates = (text) => /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text);

/**
 * A field that takes the keyboard wherever the focus was, and refuses pasting. Enter submits its form, if it has
 * one, unless the key is held or picks a candidate.
 * @param {object} options
 * @param {string} options.label
 * @param {number} options.longest
 * @param {AbortSignal} options.signal
 * @param {() => string} options.wanted What ought to be typed, from the field's start.
 * @param {(text: string, pending: string) => void} options.changed `pending` is still being composed.
 * @param {() => void} options.pasted
 */
export function typingInput({ label, longest, signal, wanted, changed, pasted }) {
  const el = h("input", {
    "aria-label": label,
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    writingsuggestions: "false",
    maxlength: longest,
    dir: "auto",
  });
  let [composing, capsLock] = [false, false];
  let text = "";
  /** The start of the field's value that is dealt with, and goes once the composition ends. */
  let dropped = "";

  /** An Android keyboard composes plain words, which are typed text already. Pinyin is not. @param {string} value */
  function countsAlready(value) {
    if (needsCandidates(wanted()) || needsCandidates(value)) return false;
    return wanted().startsWith(value) || (touch.matches && /^[\p{L}\p{N}]*$/u.test(value.slice(text.length)));
  }

  function read() {
    // A composition may be erased back past what was dropped, and then typed again.
    const value = dropped.startsWith(el.value) ? "" : el.value.slice(sharedStart(el.value, dropped));
    if (!composing || countsAlready(value)) text = value;
    else text = text.slice(0, sharedStart(text, value));
    if (!composing && dropped) set(text);
    changed(text, value.slice(text.length));
  }

  /** Replaces the text, and reports no change. @param {string} value */
  function set(value) {
    [text, dropped, composing] = [value, "", false];
    if (el.value !== value) el.value = value;
  }

  el.addEventListener("input", read);
  el.addEventListener("compositionstart", () => {
    composing = true;
  });
  el.addEventListener("compositionend", () => {
    composing = false;
    read();
  });
  el.addEventListener("keydown", (event) => {
    // Safari ends the composition before it sends the Enter that picked a candidate, which leaves only the key code.
    // A phone picks candidates by touch, and may send a real Enter while a plain word is still being composed.
    const picksCandidate = event.keyCode === IME_KEY_CODE || (event.isComposing && !touch.matches);
    if (event.key === "Enter" && (picksCandidate || event.repeat)) event.preventDefault();
    capsLock = event.getModifierState("CapsLock");
  });
  const refuse = (/** @type {Event} */ event) => {
    event.preventDefault();
    pasted();
  };
  el.addEventListener("paste", refuse);
  el.addEventListener("drop", refuse);
  el.addEventListener("beforeinput", (event) => /^insertFrom(Paste|Drop|Yank)/.test(event.inputType) && refuse(event));
  // Capturing, so that the field has the focus before the room decides that a `/` has nowhere to go.
  addEventListener("keydown", (event) => isForField(event) && el.focus(), { signal, capture: true });

  return {
    el,
    set,
    /** Reports the field's value, after a script has changed it. */
    read,
    /** Takes the text's start away. Writing to the field would break a composition. @param {number} length */
    drop(length) {
      if (!composing) return set(text.slice(length));
      dropped += text.slice(0, length);
      text = text.slice(length);
    },
    /** What is amiss with the keyboard, if anything. @param {string} [typed] */
    warning(typed = text) {
      if (judge(wanted(), typed) !== "input_method") return capsLock ? t("field.caps_lock") : "";
      // Letters of another alphabet come from a layout; the rest from an input method.
      const layout = /[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Thai}]/u.test(typed);
      return t(layout ? "field.layout" : "error.input_method");
    },
  };
}

/** How many items two sequences begin with alike. @param {ArrayLike<string>} one @param {ArrayLike<string>} other */
function sharedStart(one, other) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/** Whether a key pressed elsewhere on the page was meant for the field. @param {KeyboardEvent} event */
function isForField(event) {
  const focused = document.activeElement;
  if (focused?.matches("input:not([type=checkbox]), textarea, select")) return false;
  // AltGr reports itself as Ctrl and Alt.
  if (event.metaKey || event.ctrlKey !== event.altKey) return false;
  if (event.key === " " || event.key === "Enter") return !focused?.matches("a, button, input, summary, .scroll");
  return event.key.length === 1 || ["Backspace", "Dead", "Process"].includes(event.key);
}

/**
 * @typedef {object} Tally
 * @property {number} keys Characters entered, including those since erased.
 * @property {number} wrong Those that were wrong, including those that only followed from a slip.
 * @property {string[][]} slips Pairs of the wanted key and the one that was hit.
 */

/** Vietnamese keyboards type `o`, and replace it by `ơ` and then `ớ`. @param {string} typed @param {string} wanted */
export function onItsWay(typed, wanted) {
  const parts = (/** @type {string} */ key) => [...key.normalize("NFD").replace("đ", "d̵").replace("Đ", "D̵")];
  return parts(typed).every((part) => parts(wanted).includes(part));
}

/**
 * Counts the characters that an edit added.
 * @param {Tally} tally
 * @param {string} prompt
 * @param {string} from The committed text before the edit.
 * @param {string} to
 */
export function countEdit(tally, prompt, from, to) {
  const [wanted, before, after] = [prompt, from, to].map((text) => keysOf(text.trimStart()));
  const start = sharedStart(after, before);
  let end = after.length;
  for (let old = before.length; end > start && old > start && before[old - 1] === after[end - 1]; old--) end--;

  const right = (/** @type {number} */ index) => sameKey(after[index], wanted[index] ?? " ");
  const unfinished = (/** @type {number} */ index) => !right(index) && onItsWay(after[index], wanted[index] ?? " ");
  for (let index = start; index < end; index++) {
    tally.keys++;
    // A letter that still lacks its marks is a slip only once its word is left so.
    if (after[index] === " ") {
      for (let back = index - 1; back >= 0 && after[back] !== " "; back--) tally.wrong += Number(unfinished(back));
    }
    if (right(index) || unfinished(index)) continue;
    tally.wrong++;
    // After a skipped or doubled character everything is shifted, and a wrong candidate is no fault of the fingers.
    const first = after.slice(0, index).every((_, earlier) => right(earlier));
    if (first && index < wanted.length && !needsCandidates(wanted[index] + after[index])) {
      tally.slips.push([wanted[index], after[index]]);
    }
  }
}

/** Whole per cent, rounded down so that 100 means no slip; undefined when nothing was typed. @param {Tally} tally */
export const accuracy = ({ keys, wrong }) =>
  keys > 0 ? Math.max(0, Math.floor((100 * (keys - wrong)) / keys)) : undefined;
