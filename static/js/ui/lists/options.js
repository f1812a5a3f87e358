// The controls that read a list another way. They are folded away, unless the list calls for one.
import { button, fill, h, labelled, select, setText } from "../../lib/dom.js";
import { t, tOr } from "../../lib/i18n.js";
import { formatted } from "./reading.js";

/** @import {Choices, Choose, Kind, Reading, Source} from "./types.js" */

const MAY_BE_LINES = ["quote", "json", "json_shape", "json_entry", "markup"];
const MOST_NAME = 40;
const MOST_IN_A_PART = 500;
const LONGEST_SEPARATOR = 8;

/** @param {HTMLSelectElement} el @param {string[][]} choices Pairs of value and label. @param {unknown} value */
export function offer(el, choices, value) {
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

/** One of the usual separators, or any that the host types. @param {Choose} choose */
function separatorChoice(choose) {
  const menu = select([], (value) => choose(() => ({ separator: value || undefined })));
  const typed = h("input", { maxlength: LONGEST_SEPARATOR, autocomplete: "off", autocapitalize: "off" });
  typed.addEventListener("input", () => choose(() => ({ separator: typed.value || undefined }), true));
  return {
    el: h("div", "list-separator", labelled(t("lists.separator"), menu), labelled(t("lists.separator_typed"), typed)),
    /** @param {Reading} reading @param {string} [chosen] */
    show({ separators = [] }, chosen = "") {
      const own = separators.includes(chosen) ? "" : chosen;
      const named = separators.map((it) => [it, tOr(`lists.separator.${it}`, it)]);
      offer(menu, [["", t("lists.automatic")], ...named, ...(own ? [[own, `“${own}”`]] : [])], chosen);
      if (document.activeElement !== typed) typed.value = own;
    },
  };
}

/** @param {Kind} kind @param {Choose} chooseWith @param {(name: string) => void} rename */
export function optionsPanel(kind, chooseWith, rename) {
  const choose = (/** @type {Choices} */ changes) => chooseWith(() => changes);
  const name = h("input", { maxlength: MOST_NAME, autocomplete: "off" });
  name.addEventListener("change", () => rename(name.value.trim()));
  const encoding = select([], (value) => choose({ encoding: value || undefined }));
  const separator = separatorChoice(chooseWith);
  const [heading, repeats] = ["heading", "repeats"].map((key) => {
    const box = h("input", { type: "checkbox" });
    box.addEventListener("change", () => choose({ [key]: box.checked }));
    return box;
  });
  const headingText = h("span");
  const part = partChoice(kind, choose);

  const controls = {
    name: labelled(t("lists.name"), name),
    encoding: labelled(t("lists.encoding"), encoding),
    separator: separator.el,
    heading: h("label", "check", heading, headingText),
    repeats: h("label", "check", repeats, t("lists.repeats")),
    part: part.el,
  };
  const [inView, folded, rows] = [h("div", "stack"), h("div", "stack"), h("div")];
  const more = h("details", "list-more", h("summary", {}, t("lists.more")), folded);
  let sourceId = "";

  return {
    el: h("div", "stack", inView, more),
    /** A place for the table, among the folded controls. */
    rows,
    /** @param {Reading} reading @param {Source} source */
    show(reading, source) {
      if (source.id !== sourceId) {
        fill(folded, ...Object.values(controls), rows);
        more.open = false;
      }
      sourceId = source.id;

      const { choices, file } = source;
      const encodings = (reading.encodings ?? []).map((it) => [it, tOr(`lists.encoding.${it}`, it)]);
      offer(encoding, [["", t("lists.automatic")], ...encodings], choices.encoding ?? reading.encoding);
      separator.show(reading, choices.separator);
      heading.checked = Boolean(reading.heading?.used);
      setText(headingText, t("lists.heading", { row: reading.heading?.row ?? "" }));
      repeats.checked = Boolean(choices.repeats);
      if (document.activeElement !== name) name.value = source.name ?? reading.name ?? "";
      part.show(reading, Boolean(choices.part));

      const { code = "", total = 0, sheets, sheet = 1, part: [first, last] = [0, 0] } = reading;
      const hasOwnCells = sheets && sheets[sheet - 1]?.kind !== "text";
      /** Whether each applies to this list, and whether the list leaves it open. */
      const states = {
        name: [kind !== "roster", false],
        encoding: [file && !sheets, reading.encoding || ["encoding", "damaged", "control"].includes(code)],
        separator: [
          !hasOwnCells || reading.columns?.length === 1 || choices.separator,
          MAY_BE_LINES.includes(code) || (kind === "text" && reading.shape === "table"),
        ],
        heading: [reading.heading, false],
        repeats: [choices.repeats !== undefined, false],
        part: [kind !== "roster" && total > 1, last - first + 1 < total || code === "heavy"],
      };
      for (const [key, [applies, isOpen]] of Object.entries(states)) {
        const control = controls[/** @type {keyof typeof controls} */ (key)];
        control.hidden = !applies;
        // Once in view it stays, and one that is being used is not moved while the host is at it.
        if (applies && isOpen && control.parentNode === folded && !more.open) inView.append(control);
      }
      inView.hidden = !inView.querySelector(":scope > :not([hidden])");
      rows.hidden = !rows.firstChild;
      more.hidden = !folded.querySelector(":scope > :not([hidden])");
    },
  };
}
