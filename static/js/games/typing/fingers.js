// Shows a beginner the next key, the finger for it and the Shift to hold.
import { button, fill, h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { device } from "../../lib/storage.js";
import { isOtherLayout, keyboardPicture, strokeOf, THUMB } from "../../ui/keyboard.js";

/** Once seen, it holds for as long as the page. */
let hasOtherLayout = false;

/** What to do for a character or a named key, in a sentence. It is empty if the picture lacks it. @param {string} char */
function howToType(char) {
  const stroke = strokeOf(char);
  if (!stroke) return [];
  if (char === " ") return [t("fingers.space")];
  if (char === "Backspace") return [t("fingers.erase")];
  const values = { key: "\n", finger: t(`finger.${stroke.finger}`) };
  const sentence = stroke.shift
    ? t("fingers.shift", { ...values, other: t(`finger.${strokeOf(stroke.shift)?.finger}`) })
    : t("fingers.press", values);
  // Drawn as a key, or a comma would read as the sentence's own.
  const [before, after] = sentence.split("\n");
  return [before, h("kbd", {}, char.length === 1 ? char.toUpperCase() : char), after];
}

/**
 * The keyboard between two hands. The game's `load` must have called `loadKeyboard`.
 * @param {AbortSignal} signal
 * @param {() => void} refocus Gives the keys back to the field, after a press on the button that hides the picture.
 */
export function fingerGuide(signal, refocus) {
  const { el: keyboard, keys } = keyboardPicture();
  const hands = [
    [0, 1, 2, 3, THUMB],
    [7, 6, 5, 4, THUMB],
  ].map((fingers) =>
    h("div", { class: "palm", "aria-hidden": "true" }, ...fingers.map((finger) => h("i", { "data-finger": finger }))),
  );
  const advice = h("p", "how");
  const layout = h("p", { class: "note", hidden: !hasOtherLayout }, t("fingers.layout"));
  const picture = h("div", "finger-picture", advice, hands[0], keyboard, hands[1], layout);
  const toggle = button("", flip, "small quiet");

  function flip() {
    device.set("hide_fingers", !picture.hidden);
    drawChoice();
    refocus();
  }
  function drawChoice() {
    picture.hidden = device.get("hide_fingers") === true;
    setText(toggle, t(picture.hidden ? "fingers.show" : "fingers.hide"));
  }
  /** @param {KeyboardEvent} event */
  function noteLayout(event) {
    hasOtherLayout ||= isOtherLayout(event);
    layout.hidden = !hasOtherLayout;
  }
  addEventListener("keydown", noteLayout, { signal });
  drawChoice();

  return {
    el: h("div", "finger-guide", picture, toggle),
    /** @param {string} char The next character, the name of a key, or nothing. */
    point(char) {
      const { key, finger, shift } = strokeOf(char) ?? {};
      for (const [name, el] of keys) el.classList.toggle("next", name === key || name === shift);
      const busy = [finger, shift && strokeOf(shift)?.finger];
      for (const el of picture.querySelectorAll("i")) {
        el.classList.toggle("next", busy.includes(Number(el.dataset.finger)));
      }
      fill(advice, ...howToType(char));
    },
    /** Colours the keys of these characters by their fingers. @param {string} chars */
    colour(chars) {
      const known = new Set([...chars].flatMap((char) => [strokeOf(char)?.key, strokeOf(char)?.shift]));
      for (const [name, el] of keys) el.classList.toggle("known", known.has(name));
    },
  };
}
