// A list as the players will get it.
import { fill, h, table } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { formatted } from "./reading.js";

/** @import {Reading} from "./types.js" */

const MOST_NAMED = 5;

/** @param {string} char */
const codePoint = (char) => `U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

/** With its code point, since it may look just like a plain letter. @param {string} word @param {string} hard */
function describeHard(word, hard) {
  const [first] = hard;
  return `\u2068${word.slice(0, 30)}\u2069 (\u2068${first}\u2069 ${codePoint(first)})`;
}

/** @param {(withoutHard: boolean) => void} leaveOut */
export function preview(leaveOut) {
  const entries = h("div");
  const skipped = h("p", "muted");
  const warning = h("p");
  const box = h("input", { type: "checkbox" });
  box.addEventListener("change", () => leaveOut(box.checked));
  const check = h("label", "check", box, t("lists.hard.leave_out"));
  const hardNote = h("div", "note list-hard", warning, check);
  const el = h("div", { class: "stack list-preview", hidden: true }, entries, skipped, hardNote);
  /** @type {unknown[]} */
  let shown = [];

  /** @param {Reading} reading @param {Record<number, string>} hard @param {boolean} withoutHard */
  function wordTable({ words = [], hints = [], part = [1, 1] }, hard, withoutHard) {
    const rows = words.map((word, index) =>
      h(
        "tr",
        index in hard ? (withoutHard ? "left-out" : "hard") : "",
        h("td", {}, formatted(part[0] + index)),
        h("td", { translate: "no" }, h("bdi", {}, word)),
        hints.length > 0 && h("td", { translate: "no", dir: "auto" }, hints[index]),
      ),
    );
    const heads = ["#", t("lists.word"), ...(hints.length > 0 ? [t("lists.meaning")] : [])];
    return table(t("lists.preview"), heads, rows);
  }

  /** @param {string} text */
  function passage(text) {
    const attributes = { class: "scroll", tabindex: 0, role: "group", "aria-label": t("lists.preview") };
    return h("div", attributes, h("p", { translate: "no", dir: "auto" }, text));
  }

  return {
    el,
    /** @param {Reading} reading @param {Record<number, string>} hard @param {boolean} withoutHard */
    show(reading, hard, withoutHard) {
      // The room changes far more often than the list, and a new table would lose its place.
      const showing = [reading, JSON.stringify(hard), withoutHard];
      if (showing.every((value, index) => value === shown[index])) return;
      shown = showing;
      const { text, words = text?.split(" "), above = [], wordless = 0 } = reading;
      el.hidden = !words;
      if (!words) return;
      fill(entries, text ? passage(text) : wordTable(reading, hard, withoutHard));
      fill(
        skipped,
        above.length > 0 && `${t("lists.above", { rows: above.join(" / ") })} `,
        wordless > 0 && t("lists.wordless", { count: wordless }),
      );
      skipped.hidden = !skipped.textContent;

      const named = Object.entries(hard).map(([index, chars]) => describeHard(words[Number(index)], chars));
      const examples = named.slice(0, MOST_NAMED).join(", ") + (named.length > MOST_NAMED ? " …" : "");
      fill(warning, t("lists.hard", { count: named.length, examples }));
      hardNote.hidden = named.length === 0;
      check.hidden = Boolean(text);
      box.checked = withoutHard;
    },
  };
}
