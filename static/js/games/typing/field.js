import { animate, button, form, h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { device } from "../../lib/storage.js";
import { typingInput } from "./input.js";
import { keyName, promptDisplay } from "./prompt.js";

// Above the longest prompt that a rule file may give, and well inside the limit on a message.
const LONGEST_ANSWER = 6000;

/**
 * A prompt and the field that answers it.
 * @param {object} options
 * @param {string} options.padKeys The keys of a pad that stands in for the keyboard, if any.
 * @param {boolean} options.lenient
 * @param {string} options.label
 * @param {AbortSignal} options.signal
 * @param {(text: string, standing: import("./prompt.js").Standing) => void} options.changed Gets committed text.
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
    /** @param {import("./prompt.js").Shown} shown @param {string} [draft] */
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
