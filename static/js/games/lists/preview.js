// How a list was read, and the controls to read it another way.
import { button, fill, h, labelled, select, setText, table } from "../../lib/dom.js";
import { t, tOr } from "../../lib/i18n.js";
import { formatted } from "./reading.js";

/** @import {Choices, Kind, Reading, Source} from "./types.js" */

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

const MAY_BE_LINES = ["quote", "json", "json_shape", "json_entry", "markup"];
const MOST_NAME = 40;
const MOST_IN_A_PART = 500;

/** @param {HTMLSelectElement} el @param {string[][]} choices Pairs of value and label. @param {unknown} value */
function offer(el, choices, value) {
  fill(el, ...choices.map(([value, label]) => h("option", { value }, label)));
  el.value = String(value ?? "");
}

/** "Entries 51 to 100 of 2,607", with steps to the parts beside it. @param {Kind} kind @param {(choices: Choices) => void} choose */
function partChoice(kind, choose) {
  let [first, last, total, size] = [1, 1, 1, 1];
  /** @param {number} start @param {number} count */
  function go(start, count) {
    size = Math.max(1, count);
    first = Math.max(1, Math.min(start, total));
    last = Math.min(first + size - 1, total);
    choose({ part: `${first}-${last}` });
  }
  /** @param {string} label @param {(value: number) => void} changed */
  function number(label, changed) {
    const el = h("input", { type: "number", min: 1, inputmode: "numeric", "aria-label": t(label) });
    el.addEventListener("change", () => (el.value ? changed(Math.trunc(el.valueAsNumber)) : go(first, size)));
    return el;
  }
  // A new start keeps the end where that still makes a part, and otherwise the size.
  const from = number(`lists.first.${kind}`, (start) => {
    const keepsEnd = kind === "words" && start > first && start <= last;
    go(start, keepsEnd ? last - start + 1 : Math.min(size, MOST_IN_A_PART));
  });
  const to = number("lists.last", (end) => go(first, end - first + 1));
  const back = button("‹", () => go(first - size, size), "small");
  const on = button("›", () => go(last + 1, size), "small");
  back.setAttribute("aria-label", t("lists.previous"));
  on.setAttribute("aria-label", t("lists.next"));
  const of = h("span");
  const range = kind === "words" ? [from, t("lists.to"), to] : [from];
  return {
    el: h("div", "list-part", t(`lists.part.${kind}`), ...range, of, h("span", {}, back, on)),
    /** @param {Reading} reading @param {boolean} isChosen */
    show(reading, isChosen) {
      [first, last] = reading.part ?? [1, 1];
      total = reading.total ?? 1;
      // The last part of a book is short, and the one before it is not.
      if (!isChosen || last < total) size = last - first + 1;
      from.value = String(first);
      to.value = String(last);
      setText(of, t("lists.of", { total: formatted(total) }));
      back.disabled = first === 1;
      on.disabled = last === total;
    },
  };
}

/** @param {Kind} kind @param {(choices: Choices) => void} choose @param {(name: string) => void} rename */
export function choicePanel(kind, choose, rename) {
  const anew = { word_column: undefined, meaning_column: undefined, part: undefined };
  const name = h("input", { maxlength: MOST_NAME, autocomplete: "off" });
  name.addEventListener("change", () => rename(name.value.trim()));
  const encoding = select([], (value) => choose({ encoding: value || undefined }));
  const separator = select([], (value) => choose({ ...anew, heading: undefined, separator: value || undefined }));
  const word = select([], (value) => {
    // Taking the meanings' column for the words turns the list around.
    const swapped = value === meaning.value ? wordBefore : Number(meaning.value);
    choose({ word_column: Number(value), meaning_column: swapped, part: undefined });
  });
  const meaning = select([], (value) => choose({ word_column: Number(word.value), meaning_column: Number(value) }));
  const heading = h("input", { type: "checkbox" });
  heading.addEventListener("change", () => choose({ heading: heading.checked }));
  const headingText = h("span");
  const part = partChoice(kind, choose);
  let wordBefore = 1;

  const controls = {
    name: labelled(t("lists.name"), name),
    encoding: labelled(t("lists.encoding"), encoding),
    separator: labelled(t("lists.separator"), separator),
    columns: h(
      "div",
      "list-columns",
      labelled(t(`lists.column.${kind}`), word),
      kind === "words" && labelled(t("lists.column.meaning"), meaning),
    ),
    heading: h("label", "check", heading, headingText),
    part: part.el,
  };
  const inView = h("div", "stack");
  const folded = h("div", "stack");
  const more = h("details", "list-more", h("summary", {}, t("lists.more")), folded);
  const el = h("div", { class: "stack", hidden: true }, inView, more);
  let sourceId = "";

  return {
    el,
    /** @param {Reading} reading @param {Source} source */
    show(reading, source) {
      el.hidden = !reading.encodings;
      if (source.id !== sourceId) fill(folded, ...Object.values(controls));
      sourceId = source.id;

      const columns = (reading.columns ?? []).map(({ name, sample }, index) => [
        String(index + 1),
        `${name || index + 1}: ${sample}`,
      ]);
      offer(word, columns, reading.word_column);
      offer(meaning, [["0", t("lists.no_meanings")], ...columns], reading.meaning_column);
      wordBefore = reading.word_column ?? 1;
      const { choices, file } = source;
      const encodings = (reading.encodings ?? []).map((it) => [it, tOr(`lists.encoding.${it}`, it)]);
      offer(encoding, [["", t("lists.automatic")], ...encodings], choices.encoding ?? reading.encoding);
      const separators = (reading.separators ?? []).map((it) => [it, t(`lists.separator.${it}`)]);
      offer(separator, [["", t("lists.automatic")], ...separators], choices.separator);
      heading.checked = Boolean(reading.heading?.used);
      setText(headingText, t("lists.heading", { row: reading.heading?.row ?? "" }));
      if (document.activeElement !== name) name.value = source.name ?? reading.name ?? "";
      part.show(reading, Boolean(choices.part));

      const [first, last] = reading.part ?? [0, 0];
      /** Whether each applies to this list, and whether the list leaves it open. */
      const states = {
        name: [true, false],
        encoding: [file, reading.encoding || ["encoding", "damaged", "control"].includes(reading.code ?? "")],
        separator: [true, MAY_BE_LINES.includes(reading.code ?? "") || (kind === "text" && reading.shape === "table")],
        columns: [columns.length > 1, columns.length > 2 && !reading.columns?.some(({ name }) => name)],
        heading: [reading.heading, reading.heading?.clear === false],
        part: [(reading.total ?? 0) > 1, last - first + 1 < (reading.total ?? 0) || reading.code === "heavy"],
      };
      for (const [key, [applies, isOpen]] of Object.entries(states)) {
        const control = controls[/** @type {keyof typeof controls} */ (key)];
        control.hidden = !applies;
        // Once in view it stays, and one that is being used is not moved from under the host's hand.
        if (applies && isOpen && control.parentNode === folded && !more.open) inView.append(control);
      }
      inView.hidden = !inView.querySelector(":scope > :not([hidden])");
    },
  };
}
