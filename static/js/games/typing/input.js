// Turns what a browser reports into committed text. The text is read from the field and never from key
// events, which is what makes input methods, dead keys, AltGr and phone keyboards all work alike.
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { judge, needsCandidates, sharedStart } from "./judge.js";

export const IME_KEY_CODE = 229;
const touch = matchMedia("(pointer: coarse)");

/**
 * A field that takes the keyboard wherever the focus was, and refuses pasting. Enter submits its form, if it has
 * one, unless the key is held or picks a candidate.
 * @param {object} options
 * @param {string} options.label
 * @param {number} options.longest
 * @param {AbortSignal} options.signal
 * @param {() => string} options.wanted What ought to be typed, from the field's start.
 * @param {(text: string, pending: string, pressedAt?: number) => void} options.changed `pending` is still being
 *   composed. There is a time only for a key that came straight from the keyboard, through no input method.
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
    return wanted().startsWith(value) || (touch.matches && /^[\p{L}\p{M}\p{N}]*$/u.test(value.slice(text.length)));
  }

  /** @param {number} [pressedAt] */
  function read(pressedAt) {
    // A composition may be erased back past what was dropped, and then typed again.
    const value = dropped.startsWith(el.value) ? "" : el.value.slice(sharedStart(el.value, dropped));
    if (!composing || countsAlready(value)) text = value;
    else text = text.slice(0, sharedStart(text, value));
    if (!composing && dropped) set(text);
    changed(text, value.slice(text.length), pressedAt);
  }

  /** Replaces the text, and reports no change. @param {string} value */
  function set(value) {
    [text, dropped, composing] = [value, "", false];
    if (el.value !== value) el.value = value;
  }

  el.addEventListener("input", (event) => {
    const isPlain = !composing && /** @type {InputEvent} */ (event).inputType === "insertText";
    read(isPlain ? event.timeStamp : undefined);
  });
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
    /** Adds to the field as if it was typed, which ends a composition. @param {string} keys */
    append(keys) {
      composing = false;
      el.value += keys;
      read();
    },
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

/** Whether a key pressed elsewhere on the page was meant for the field. @param {KeyboardEvent} event */
function isForField(event) {
  const focused = document.activeElement;
  if (focused?.matches("input:not([type=checkbox]), textarea, select")) return false;
  // AltGr reports itself as Ctrl and Alt.
  if (event.metaKey || event.ctrlKey !== event.altKey) return false;
  if (event.key === " " || event.key === "Enter") return !focused?.matches("a, button, input, summary, .scroll");
  return event.key.length === 1 || ["Backspace", "Dead", "Process"].includes(event.key);
}
