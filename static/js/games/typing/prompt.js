import { fill, h } from "../../dom.js";
import { t, tOr } from "../../i18n.js";
import { characters, compare } from "./judge.js";

// Up to this many characters fit on a phone as one row of keycaps; longer prompts are set as text.
const MOST_CAPS = 8;

/** @param {string} text */
const asCaps = (text) => characters(text).length <= MOST_CAPS && !text.includes(" ");

/** @param {string} char */
export const keyName = (char) => (/^[A-Z]$/.test(char) ? t("key.capital", { char }) : tOr(`key.${char}`, char));

/** Screen readers skip punctuation and ignore case, so short prompts are spelled out. @param {string} text */
export const spoken = (text) =>
  asCaps(text) || !/\p{L}/u.test(text) ? characters(text).map(keyName).join(", ") : text;

/** A prompt whose characters show how they have been typed. */
export function promptDisplay() {
  const el = h("p", { class: "prompt", role: "img", translate: "no", dir: "auto", hidden: true });
  let text = "";

  /** @param {string[]} marks */
  function paint(marks) {
    const next = marks.indexOf("open");
    for (const [index, cell] of [...el.children].entries()) {
      cell.setAttribute("data-mark", index === next ? "next" : marks[index]);
    }
  }

  return {
    el,
    /** @param {string} prompt */
    show(prompt) {
      text = prompt;
      const caps = asCaps(text);
      const cell = (/** @type {string} */ char) =>
        h("span", caps ? (/^[A-Z]$/.test(char) ? "cap shifted" : "cap") : "", char);
      fill(el, ...characters(text).map(cell));
      el.hidden = false;
      el.style.setProperty("--count", String(el.children.length));
      el.className = caps ? "prompt caps" : text.length > 90 ? "prompt text long" : "prompt text";
      el.setAttribute("aria-label", spoken(text));
      this.mark("");
    },
    /** @param {string} answer */
    mark(answer) {
      const { marks, overrun } = compare(text, answer);
      paint(marks);
      el.classList.toggle("overrun", overrun);
      return !overrun && !marks.includes("wrong");
    },
    /** For a replay, which knows how far a racer is but not what they typed. @param {number} share */
    advance(share) {
      paint(characters(text).map((_, index, all) => (index < Math.round(share * all.length) ? "right" : "open")));
    },
  };
}
