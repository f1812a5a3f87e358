import { animate, button, form, h, setText } from "../../dom.js";
import { t } from "../../i18n.js";
import { device } from "../../storage.js";
import { isAscii, judge } from "./judge.js";
import { keyName, promptDisplay } from "./prompt.js";

export const PAD_KEYS = "<>?,*/+";
const IME_KEY_CODE = 229;
// Above the longest prompt that a rule file may give, and well inside the limit on a message.
const LONGEST_ANSWER = 6000;
const touch = matchMedia("(pointer: coarse)");

/**
 * A prompt and the field that answers it. The text is read from the field and never from key events, which is what
 * makes input methods, dead keys, AltGr and phone keyboards all work alike.
 * @param {object} options
 * @param {string} options.alphabet The characters that prompts are made of; empty where they may be any.
 * @param {string} options.label
 * @param {AbortSignal} options.signal
 * @param {(text: string, clean: boolean) => void} options.changed `clean` is false once a character is wrong.
 * @param {(text: string) => void} options.submitted
 */
export function answerField({ alphabet, label, signal, changed, submitted }) {
  const display = promptDisplay();
  const input = h("input", {
    class: "answer",
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    writingsuggestions: "false",
    enterkeyhint: "send",
    maxlength: LONGEST_ANSWER,
    dir: "auto",
  });
  const hint = h("p", { class: "hint", role: "status" });
  let prompt = "";
  let composing = false;
  let beforeComposition = "";
  let capsLock = false;

  function update() {
    // Pinyin on its way to a Chinese character is not a mistake. An Android keyboard composes plain letters too.
    const unfinished = composing && !isAscii(prompt) && !prompt.startsWith(input.value);
    const text = unfinished ? beforeComposition : input.value;
    const clean = display.mark(text);
    input.classList.toggle("astray", !clean && prompt !== "");
    say(judge(prompt, text) === "input_method" ? t(foreignHint(text)) : capsLock ? t("field.caps_lock") : "");
    changed(text, clean);
  }

  /** @param {string} text */
  const say = (text) => setText(hint, text);

  input.addEventListener("input", update);
  input.addEventListener("compositionstart", () => {
    composing = true;
    beforeComposition = input.value.slice(0, input.selectionStart ?? undefined);
  });
  input.addEventListener("compositionend", () => {
    composing = false;
    update();
  });
  input.addEventListener("keydown", (event) => {
    // Safari ends the composition before it sends the Enter that picked a candidate, which leaves only the key code.
    // A phone picks candidates by touch, and may send a real Enter while a plain word is still being composed.
    const picksCandidate = event.keyCode === IME_KEY_CODE || (event.isComposing && !touch.matches);
    if (event.key === "Enter" && (picksCandidate || event.repeat)) event.preventDefault();
    capsLock = event.getModifierState("CapsLock");
  });
  const refuse = (/** @type {Event} */ event) => {
    event.preventDefault();
    say(t("field.no_paste"));
  };
  input.addEventListener("paste", refuse);
  input.addEventListener("drop", refuse);
  input.addEventListener(
    "beforeinput",
    (event) => /^insertFrom(Paste|Drop|Yank)/.test(event.inputType) && refuse(event),
  );
  // A phone opens its keyboard only for a tap, and the prompt is where the eyes are.
  display.el.addEventListener("click", () => input.focus());
  // Capturing, so that the field has the focus before the room decides that a `/` has nowhere to go.
  addEventListener("keydown", (event) => isForField(event) && input.focus(), { signal, capture: true });

  const submit = () => input.value.trim() && submitted(input.value);
  const padded = alphabet && [...alphabet].every((char) => PAD_KEYS.includes(char));
  const pad = padded && touch.matches && keyPad(input, update, submit);
  const el = form("field", submit, display.el, input, hint, pad);

  return {
    el,
    input,
    say,
    warned: () => hint.textContent !== "",
    /** @param {string} text @param {string} [draft] */
    show(text, draft = "") {
      prompt = text;
      composing = false;
      display.show(text);
      if (input.value !== draft) input.value = draft;
      update();
    },
    /** @param {string} why */
    reject(why) {
      say(why);
      animate(input, "shake");
    },
  };
}

/** Letters of another alphabet come from a layout; the rest from an input method. @param {string} text */
const foreignHint = (text) =>
  /[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Thai}]/u.test(text)
    ? "field.layout"
    : "error.input_method";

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
 * The seven symbols on one row, since phone keyboards scatter them over two pages.
 * @param {HTMLInputElement} input
 * @param {() => void} update
 * @param {() => void} submit
 */
function keyPad(input, update, submit) {
  /** @param {string} face @param {string} name @param {() => void} act */
  function key(face, name, act, kind = "") {
    const el = h("button", { type: "button", class: `key ${kind}`, "aria-label": name, translate: "no" }, face);
    let pressed = false;
    // On pointerdown, because the overlapping taps of two thumbs make no clicks.
    el.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      pressed = true;
      act();
    });
    // The screen may have changed under the finger, and the tap's click would press whatever is there now.
    el.addEventListener("touchend", (event) => {
      event.preventDefault();
      pressed = false;
    });
    el.addEventListener("click", (event) => {
      if (!pressed || event.detail === 0) act();
      pressed = false;
    });
    return el;
  }
  const edit = (/** @type {(text: string) => string} */ change) => () => {
    input.value = change(input.value);
    update();
  };
  const swap = () => {
    device.set("keyboard", device.get("keyboard") !== true);
    choose();
    input.blur();
    input.focus();
  };
  const toggle = button("", swap, "small swap");
  const symbols = [...PAD_KEYS].map((char) => {
    const append = edit((text) => text + char);
    return key(char, keyName(char), append);
  });
  const erase = edit((text) => text.slice(0, -1));
  const el = h(
    "div",
    "pad",
    ...symbols,
    key("⌫", t("field.erase"), erase, "erase"),
    key("↵", t("field.enter"), submit, "primary enter"),
    toggle,
  );
  function choose() {
    const keyboard = device.get("keyboard") === true;
    input.inputMode = keyboard ? "text" : "none";
    el.classList.toggle("folded", keyboard);
    toggle.textContent = t(keyboard ? "field.use_pad" : "field.use_keyboard");
  }
  choose();
  return el;
}
