// This folder is no game. It is the lobby's picker of a host's own list or text, which both typing games mount.
import { button, fill, h, labelled, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { tab } from "../../lib/storage.js";
import { choicePanel, preview } from "./preview.js";
import { copyOf, formatted, read, reasonOf, refused } from "./reading.js";
import { forget, recentLists, remember } from "./recent.js";

/** @import {Kind, List, Reading, Source} from "./types.js" */

const PAUSE_MS = 500;
const LONGEST_DRAFT = 200_000;
const RETRIED = ["busy", "offline"];

/** Outlives the lobby, so that after a race the next part of a book is one click away. @type {Map<Kind, Source>} */
const sources = new Map();

/** @returns {Source} */
const newSource = (text = "") => ({ id: Math.random().toString(36).slice(2), text, choices: {} });

/** A list with no name is known by its first words, below any of Anki's header lines. @param {Source} source */
function labelOf({ name, file, text }) {
  const start = text.replace(/^(#[a-z ]+:.*\n)+/, "").trim();
  return name || file?.name || start.slice(0, 40).replace(/\s+/g, " ");
}

/** @param {Source} source @param {Reading} reading @param {Record<number, string>} leftOut By index. @returns {List | undefined} */
function listOf(source, reading, leftOut) {
  const { words, hints = [], text, part = [1, 1], total = 1 } = reading;
  const range = part[1] - part[0] + 1 < total ? ` ${[...new Set(part)].join("–")}` : "";
  // Never made of the words themselves, which a race from memory must not show.
  const name = source.name ?? (reading.name && [...reading.name].slice(0, 40 - range.length).join("") + range) ?? "";
  if (text) return { name, text };
  /** @type {(value: string, index: number) => boolean} */
  const isKept = (_, index) => !(index in leftOut);
  return words && { name, words: words.filter(isKept), hints: hints.filter(isKept) };
}

/**
 * @param {object} options
 * @param {Kind} options.kind
 * @param {number} [options.longest] Of a passage, in characters.
 * @param {(list: List) => void} options.use
 * @param {(reason: string) => void} options.hold Why Start must wait, or nothing once it may go.
 */
export function listPicker({ kind, longest, use, hold }) {
  const draft = tab.text(kind);
  /** @type {Source} */
  let source = sources.get(kind) ?? recentLists(kind).find(({ text }) => text && text === draft) ?? newSource(draft);
  /** @type {Reading} */
  let reading = {};
  let room = { inUse: false, lenient: false, refusal: "" };
  /** Whether the host means to race this list. One that is left from before is only shown. */
  let isWanted = false;
  /** The list that the room was last given, as JSON. */
  let sent = "";
  /** Set from a change until its answer. @type {AbortController | undefined} */
  let request;
  let pause = 0;

  const field = h("textarea", { id: "words", rows: 4, spellcheck: "false", autocapitalize: "off", dir: "auto" });
  const pasting = labelled(t(`lists.paste.${kind}`), field);
  const chooser = h("input", { type: "file", class: "unseen" });
  const fileName = h("bdi", "list-file");
  const clear = button(t("lists.clear"), () => change(newSource()), "small");
  const status = h("p", { class: "hint", id: "words-status", role: "status" });
  const unsaved = h("p", { class: "note", role: "alert", hidden: true });
  const again = button("", () => change(source));
  const recent = h("div", { class: "list-recent", role: "group", "aria-label": t("lists.recent") });
  const shown = preview((withoutHard) => amend({ withoutHard }));
  const panel = choicePanel(
    kind,
    (choices) => change({ ...source, choices: { ...source.choices, ...choices } }),
    (name) => amend({ name }),
  );

  const hardEntries = () => reading.hard?.[room.lenient ? "lenient" : "strict"] ?? {};
  const currentList = () => listOf(source, reading, source.withoutHard ? hardEntries() : {});

  function render() {
    const list = currentList();
    const isEmptied = list?.words?.length === 0;
    const own = reasonOf(isEmptied ? refused("empty") : reading);
    const isSent = JSON.stringify(list) === sent;
    const reason = own || (isSent ? room.refusal : "");
    const isInUse = isSent && room.inUse && !reason;
    const count = list?.words?.length ?? [...(list?.text ?? "")].length;
    const size = list && t(`lists.${isInUse ? "in_use" : "count"}.${kind}`, { count, number: formatted(count) });
    setText(status, request ? t("lists.reading") : reason || size || "");
    status.classList.toggle("list-refused", Boolean(reason && !request));
    hold(isWanted ? (request ? t("lists.reading") : own) : "");

    pasting.hidden = Boolean(source.file);
    setText(fileName, source.file?.name ?? "");
    clear.hidden = !(source.file || source.text);
    setText(again, t(reason ? "lists.retry" : `lists.use.${kind}`));
    const isOffered = reason ? RETRIED.includes(reading.code ?? "") || !own : list && !isInUse;
    again.hidden = Boolean(request) || !isOffered;
    shown.show(reading, hardEntries(), Boolean(source.withoutHard));
  }

  function showRecent() {
    const keys = recentLists(kind).map((list) => {
      const label = labelOf(list);
      const remove = button("×", () => drop(list.id), "small");
      remove.setAttribute("aria-label", t("lists.forget", { name: label }));
      return h(
        "span",
        {},
        button(h("bdi", {}, label), () => change(list), "small"),
        remove,
      );
    });
    fill(recent, h("span", "muted", t("lists.recent")), ...keys);
    recent.hidden = keys.length === 0;
  }

  /** @param {string} id */
  function drop(id) {
    forget(id);
    if (!unsaved.hidden && !request && id !== source.id) save();
    else showRecent();
    (recent.querySelector("button") ?? chooser).focus();
  }

  function save() {
    const reason = remember(kind, source);
    if (reason) setText(unsaved, t(`lists.unsaved.${reason}`));
    unsaved.hidden = !reason;
    showRecent();
  }

  function give() {
    const list = currentList();
    const isNew = JSON.stringify(list) !== sent || !room.inUse || room.refusal;
    if (isWanted && list && list.words?.length !== 0 && isNew) {
      sent = JSON.stringify(list);
      use(list);
    }
    if (isWanted && list) save();
    render();
  }

  async function check() {
    clearTimeout(pause);
    pause = 0;
    const mine = request;
    if (!mine) return;
    const answer = source.file || source.text.trim() ? await read(source, { kind, longest }, mine) : {};
    if (mine !== request) return;
    [reading, request] = [answer, undefined];
    panel.show(reading, source);
    give();
  }

  /** @param {Source} next */
  function change(next, { delayMs = 0, wanted = true } = {}) {
    if (next.id !== source.id) unsaved.hidden = true;
    [source, isWanted] = [next, wanted];
    sources.set(kind, source);
    tab.set(kind, source.text.length > LONGEST_DRAFT ? "" : source.text);
    if (field.value !== source.text) field.value = source.text;
    request?.abort();
    request = new AbortController();
    clearTimeout(pause);
    if (delayMs) pause = window.setTimeout(check, delayMs);
    else check();
    render();
  }

  /** For what needs no new reading. @param {Partial<Source>} changes */
  function amend(changes) {
    Object.assign(source, changes);
    isWanted = true;
    if (!request) give();
  }

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    const copy = await copyOf(file);
    chooser.value = "";
    change({ ...newSource(), file: copy });
  }

  let replacesAll = false;
  field.addEventListener("beforeinput", () => {
    replacesAll = field.selectionEnd - field.selectionStart === field.value.length;
  });
  field.addEventListener("input", (event) => {
    const isPasted = /** @type {InputEvent} */ (event).inputType === "insertFromPaste";
    const next = replacesAll ? newSource(field.value) : { ...source, text: field.value };
    change(next, { delayMs: isPasted ? 0 : PAUSE_MS });
  });
  field.addEventListener("blur", () => pause && check());
  chooser.addEventListener("change", () => open(chooser.files?.[0]));

  const opening = h("div", "row", h("label", "key small file", t("lists.open"), chooser), fileName, clear);
  const el = h("div", "stack list-picker", recent, pasting, opening, status, unsaved, again, shown.el, panel.el);
  el.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  el.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
  showRecent();
  change(source, { wanted: false });

  return {
    el,
    /** @param {{inUse: boolean, lenient: boolean, refusal?: string}} now What the room has, and what it refused. */
    update({ inUse, lenient, refusal = "" }) {
      const changesEntries = lenient !== room.lenient && source.withoutHard && inUse && !request;
      if (room.inUse && !inUse) isWanted = false;
      room = { inUse, lenient, refusal };
      if (changesEntries) give();
      else render();
    },
    /** The host has chosen other rules, so this list no longer holds up the start. */
    release() {
      isWanted = false;
      render();
    },
  };
}
