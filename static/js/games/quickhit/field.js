// A prompt, and the field that answers it.
import { animate, button, fill, form, h, setText } from "../../lib/dom.js";
import { t, tOr } from "../../lib/i18n.js";
import { device } from "../../lib/storage.js";
import { typingInput } from "../typing/input.js";
import { characters, compare } from "../typing/judge.js";

// Up to this many characters fit on a phone as one row of keycaps; longer prompts are set as text.
const MOST_CAPS = 8;

// Scripts whose letters join, change places or run from the right, none of which separate keycaps can do.
const JOINED = /[^\p{sc=Zyyy}\p{sc=Zinh}\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]/u;

/** @param {string} text */
const asCaps = (text) => characters(text).length <= MOST_CAPS && !text.includes(" ") && !JOINED.test(text);

/** @param {string} char */
export const keyName = (char) => (/^[A-Z]$/.test(char) ? t("key.capital", { char }) : tOr(`key.${char}`, char));

/** Screen readers skip punctuation and ignore case, so short prompts are spelled out. @param {string} text */
export const spoken = (text) =>
  asCaps(text) || !/\p{L}/u.test(text) ? characters(text).map(keyName).join(", ") : text;

/**
 * A word to recall has no `text`, only a `length`.
 * @typedef {{text: string, hint?: string, length?: number}} Shown
 */

/**
 * How an answer stands: whether it has no wrong character, whether it is ready to send, and how many of the prompt's
 * characters are right before the first that is not.
 * @typedef {{clean: boolean, whole: boolean, right: number}} Standing
 */

/** A prompt whose characters show how they have been typed, under its meaning if it has one. */
export function promptDisplay(lenient = false) {
  const meaning = h("p", { class: "meaning", translate: "no", dir: "auto", hidden: true });
  const line = h("p", { class: "prompt", role: "img", translate: "no", dir: "auto", hidden: true });
  let [text, blanks] = ["", 0];

  /** @param {string[]} marks */
  function paint(marks) {
    const next = marks.indexOf("open");
    for (const [index, cell] of [...line.children].entries()) {
      cell.setAttribute("data-mark", index === next ? "next" : marks[index]);
    }
  }
  /** @param {number} count @param {string} mark */
  const paintFirst = (count, mark) => paint([...line.children].map((_, index) => (index < count ? mark : "open")));

  return {
    el: h("div", "asked", meaning, line),
    /** @param {Shown} shown */
    show({ text: prompt, hint = "", length = 0 }) {
      [text, blanks] = [prompt, prompt ? 0 : length];
      const caps = !blanks && asCaps(text);
      const cell = (/** @type {string} */ char) =>
        h("span", caps ? (/^[A-Z]$/.test(char) ? "cap shifted" : "cap") : "", char);
      fill(line, ...(blanks ? Array(blanks).fill("") : characters(text)).map(cell));
      line.hidden = false;
      line.style.setProperty("--count", String(line.children.length));
      line.className = `prompt ${blanks ? "blanks" : caps ? "caps" : text.length > 90 ? "text long" : "text"}`;
      line.classList.toggle("joined", JOINED.test(text));
      line.setAttribute("aria-label", blanks ? t("field.blanks", { count: blanks }) : spoken(text));
      setText(meaning, hint);
      meaning.hidden = !hint;
      meaning.classList.toggle("question", blanks > 0 && hint.length <= 40);
      this.mark("");
    },
    /** @param {string} answer @returns {Standing} */
    mark(answer) {
      if (blanks) {
        const typed = [...answer.trim().normalize()].length;
        paintFirst(typed, "filled");
        return { clean: true, whole: typed === blanks, right: 0 };
      }
      const { marks, overrun } = compare(text, answer, lenient);
      paint(marks);
      line.classList.toggle("overrun", overrun);
      const ahead = [...marks, "open"].findIndex((mark) => mark !== "right");
      return {
        clean: !overrun && !marks.includes("wrong"),
        whole: !overrun && text !== "" && ahead === marks.length,
        right: [...characters(text).slice(0, ahead).join("")].length,
      };
    },
    /** For a replay, which knows how far a racer is but not what they typed. @param {number} share */
    advance: (share) => paintFirst(Math.round(share * line.children.length), blanks ? "filled" : "right"),
  };
}

// Above the longest prompt that a rule file may give, and well inside the limit on a message.
const LONGEST_ANSWER = 6000;

/**
 * A prompt and the field that answers it.
 * @param {object} options
 * @param {string} options.padKeys The keys of a pad that stands in for the keyboard, if any.
 * @param {boolean} options.lenient
 * @param {string} options.label
 * @param {AbortSignal} options.signal
 * @param {(text: string, standing: import("./field.js").Standing) => void} options.changed Gets committed text.
 * @param {(text: string) => void} options.submitted
 */
export function answerField({ padKeys, lenient, label, signal, changed, submitted }) {
  const display = promptDisplay(lenient);
  const hint = h("p", { class: "hint", role: "status" });
  const say = (/** @type {string} */ text) => setText(hint, text);
  let prompt = "";

  const typing = typingInput({
    label,
    longest: LONGEST_ANSWER,
    signal,
    wanted: () => prompt,
    pasted: () => say(t("field.no_paste")),
    changed(text) {
      const standing = display.mark(text);
      input.classList.toggle("astray", !standing.clean && prompt !== "");
      // With no prompt to go by, any alphabet may be the right one.
      say(typing.warning(prompt && !standing.clean ? text : ""));
      changed(text, standing);
    },
  });
  const input = Object.assign(typing.el, { className: "answer", placeholder: label, enterKeyHint: "send" });
  // A phone opens its keyboard only for a tap, and the prompt is where the eyes are.
  display.el.addEventListener("click", () => input.focus());

  const submit = () => input.value.trim() && submitted(input.value);
  const pad = padKeys && keyPad(padKeys, input, typing.read, submit);
  const el = form("field", submit, display.el, input, hint, pad);

  return {
    el,
    input,
    say,
    warned: () => hint.textContent !== "",
    /** @param {import("./field.js").Shown} shown @param {string} [draft] */
    show(shown, draft = "") {
      prompt = shown.text;
      display.show(shown);
      typing.set(draft);
      typing.read();
    },
    /** @param {string} why */
    reject(why) {
      say(why);
      animate(input, "shake");
    },
  };
}

/**
 * The seven symbols on one row, since phone keyboards scatter them over two pages.
 * @param {string} keys
 * @param {HTMLInputElement} input
 * @param {() => void} update
 * @param {() => void} submit
 */
function keyPad(keys, input, update, submit) {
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
  const symbols = [...keys].map((char) => {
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
