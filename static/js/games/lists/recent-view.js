// The row of recent lists, and the note that one could not be saved among them.
import { button, fill, h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { forget, recentLists, remember } from "./recent.js";

/** @import {Kind, Source} from "../../ui/lists/types.js" */

/** A list with no name is known by its first words, below any of Anki's header lines. @param {Source} source */
function labelOf({ name, file, text }) {
  const start = text.replace(/^(#[a-z ]+:.*\n)+/, "").trim();
  return name || file?.name || start.slice(0, 40).replace(/\s+/g, " ");
}

/** @param {Kind} kind @param {(source: Source) => void} open @param {() => void} emptied Moves the focus on. */
export function recentView(kind, open, emptied) {
  const el = h("div", { class: "list-recent", role: "group", "aria-label": t("picker.recent") });
  const note = h("p", { class: "note", role: "alert", hidden: true });
  /** The list that did not fit, which is saved once there is room. @type {Source | undefined} */
  let unsaved;

  function draw() {
    const keys = recentLists(kind).map((list) => {
      const label = labelOf(list);
      const key = button(h("bdi", {}, label), () => open(list), "small");
      const remove = button("×", () => drop(list.id), "small");
      remove.setAttribute("aria-label", t("picker.forget", { name: label }));
      return h("span", {}, key, remove);
    });
    fill(el, h("span", "muted", t("picker.recent")), ...keys);
    el.hidden = keys.length === 0;
  }

  /** @param {string} id */
  function drop(id) {
    forget(id);
    if (unsaved && unsaved.id !== id) save(unsaved);
    else draw();
    if (el.hidden) emptied();
    else el.querySelector("button")?.focus();
  }

  /** @param {Source} source */
  function save(source) {
    const reason = remember(kind, source);
    if (reason) setText(note, t(`picker.unsaved.${reason}`));
    unsaved = reason && source;
    note.hidden = !reason;
    draw();
  }
  draw();

  return {
    el,
    note,
    save,
    /** The note is about one list, and goes when another is opened. @param {Source} source */
    opened({ id }) {
      if (unsaved?.id === id) return;
      unsaved = undefined;
      note.hidden = true;
    },
  };
}
