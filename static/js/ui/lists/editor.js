// The field, the file and the preview of a word list, a text or a class list. The lobby and the class list mount it.
import { beside, loadAssets, PAGE } from "../../lib/assets.js";
import { button, h, labelled, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { newSource, withChanges, withText } from "./choices.js";
import { preview } from "./preview.js";
import { copyOf, read } from "./reading.js";

/** @import {Kind, Reading, Source} from "./types.js" */

const PAUSE_MS = 500;
// Pasted text below this is read before a bar could be seen.
const QUICK_CHARACTERS = 10_000;
const RETRIED = ["busy", "offline"];

export const loadEditorAssets = () =>
  loadAssets(PAGE, { texts: [beside(import.meta, "lang/")], styles: [beside(import.meta, "lists.css")] });

/**
 * @param {object} options
 * @param {Kind} options.kind
 * @param {string} options.id Of the field. That of the status line adds "-status".
 * @param {number} [options.longest] Of a passage, in characters.
 * @param {AbortSignal} [options.signal]
 * @param {(byHost: boolean) => void} options.changed Called when the host changes something, and when it has been read.
 */
export function listEditor({ kind, id, longest, signal, changed }) {
  let source = newSource();
  /** @type {Reading} */
  let reading = {};
  /** Set from a change until its answer. @type {AbortController | undefined} */
  let request;
  let done = Promise.resolve();
  let [pause, lenient] = [0, false];

  const field = h("textarea", { id, rows: 4, spellcheck: "false", autocapitalize: "off", dir: "auto" });
  const pasting = labelled(t(`lists.paste.${kind}`), field);
  const chooser = h("input", { type: "file", class: "unseen", "aria-describedby": `${id}-formats` });
  const fileName = h("bdi", "list-file");
  const formats = h("span", { class: "muted list-formats", id: `${id}-formats` }, t("lists.formats"));
  const clear = button(t("lists.clear"), clearByHost, "small");
  const progress = h("progress", { "aria-label": t("lists.reading"), hidden: true });
  const status = h("p", { class: "hint", id: `${id}-status`, role: "status" });
  const retry = button(t("lists.retry"), () => change(source));
  const notes = h("div", "stack list-notes");
  const shown = preview(
    kind,
    (changes, mayGoOn) => {
      begin({ ...source, choices: withChanges(source.choices, changes(source.choices)) }, true);
      if (mayGoOn) checkSoon();
      else checkNow();
    },
    (changes) => {
      source = { ...source, ...changes };
      if (!request) showReading();
      changed(true);
    },
  );

  const hardEntries = () => reading.hard?.[lenient ? "lenient" : "strict"] ?? {};
  const showReading = () => shown.show({ reading, source, hard: hardEntries() });

  function draw() {
    // What refuses a file may say to paste its text.
    pasting.hidden = Boolean(source.file) && (Boolean(request) || !reading.error || Boolean(reading.table?.length));
    setText(fileName, source.file?.name ?? "");
    clear.hidden = !(source.file || source.text);
    formats.hidden = !clear.hidden;
    progress.hidden = !request || !(source.file || source.text.length > QUICK_CHARACTERS);
    retry.hidden = Boolean(request) || !RETRIED.includes(reading.code ?? "");
    shown.el.setAttribute("aria-busy", String(Boolean(request)));
  }

  /** Once all is sent, the bar has no value: how long the server will read is not known. @param {number} share */
  function showSent(share) {
    if (share < 1) progress.value = share;
    else progress.removeAttribute("value");
  }

  /** @param {AbortController} mine */
  async function check(mine) {
    const answer = source.file || source.text.trim() ? await read(source, { kind, longest }, mine, showSent) : {};
    if (mine !== request) return;
    [reading, request] = [answer, undefined];
    showReading();
    draw();
    changed(false);
  }

  function checkNow() {
    clearTimeout(pause);
    pause = 0;
    if (request) done = check(request);
  }

  function checkSoon() {
    pause = window.setTimeout(checkNow, PAUSE_MS);
  }

  /** Drops what was being read. @param {Source} next @param {boolean} byHost */
  function begin(next, byHost) {
    if (next.id !== source.id) shown.el.hidden = true;
    source = next;
    if (field.value !== source.text) field.value = source.text;
    request?.abort();
    request = new AbortController();
    clearTimeout(pause);
    pause = 0;
    showSent(1);
    draw();
    changed(byHost);
    return request;
  }

  /** @param {Source} next */
  function change(next, byHost = true) {
    begin(next, byHost);
    checkNow();
  }

  function clearByHost() {
    change(newSource());
    // A field would bring up a phone's keyboard.
    chooser.focus();
  }

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    const mine = begin({ ...newSource(), file: { name: file.name } }, true);
    const copy = await copyOf(file);
    chooser.value = "";
    if (mine === request) change({ ...source, file: copy });
  }

  let replacesAll = false;
  field.addEventListener("beforeinput", () => {
    replacesAll = field.selectionEnd - field.selectionStart === field.value.length;
  });
  field.addEventListener("input", (event) => {
    begin(replacesAll || source.file ? newSource(field.value) : withText(source, field.value), true);
    if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") checkNow();
    else checkSoon();
  });
  field.addEventListener("blur", () => pause && checkNow());
  chooser.addEventListener("change", () => open(chooser.files?.[0]));
  signal?.addEventListener("abort", () => {
    request?.abort();
    request = undefined;
  });

  const opening = h("div", "row", h("label", "key small file", t("lists.open"), chooser), formats, fileName, clear);
  const el = h("div", "stack list-editor", pasting, opening, progress, status, retry, notes, shown.el);
  el.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    el.classList.add("dropping");
  });
  el.addEventListener("dragleave", () => el.classList.remove("dropping"));
  el.addEventListener("drop", (event) => {
    el.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
  draw();

  return {
    el,
    /** For the owner's own notes and buttons, under the status line. */
    notes,
    /** While `isBusy`, the reading is that of an earlier source. */
    state: () => ({ source, reading, hard: hardEntries(), isBusy: Boolean(request) }),
    open: change,
    /** Sets the status line, which says so itself while a list is being read. @param {string} text */
    say(text, isRefusal = false) {
      setText(status, request ? t("lists.reading") : text);
      status.classList.toggle("list-refused", isRefusal && !request);
    },
    /** Lenient judging lets more be typed. @param {boolean} isLenient */
    setLenient(isLenient) {
      if (lenient === isLenient) return;
      lenient = isLenient;
      if (!request) showReading();
    },
    /** Resolves once the reading under way has its answer. */
    settled() {
      if (pause) checkNow();
      return done;
    },
  };
}
