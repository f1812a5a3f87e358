import { fill, h, setText } from "../../lib/dom.js";
import { t, tOr } from "../../lib/i18n.js";
import { characters, compare } from "./judge.js";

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
