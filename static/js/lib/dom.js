/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: never) => unknown)>} Attributes */

/**
 * Builds an element. Strings become text nodes, so nothing that a player wrote is ever parsed as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] A string is the class.
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const el = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") el.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== false && value !== undefined) el.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(el, ...children);
}

/** @template {Element} E @param {E} el @param {Child[]} children */
export function fill(el, ...children) {
  el.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return el;
}

/** Leaves unchanged text alone, because a live region would speak it again. @param {Node} el @param {string} text */
export function setText(el, text) {
  if (el.textContent !== text) el.textContent = text;
}

// Most names are no longer than this. A longer one often differs from another only in its last word.
const USUAL_LENGTH = 24;
const NUMBER = / \(\d+\)$/;
const LAST_WORD = /[ ·][^ ·]{1,10}$/;

/**
 * Where the name must fit one line, its start gives way. Its end stays, since that tells namesakes apart.
 * @param {HTMLElement} el @param {string} label
 */
export function showName(el, label) {
  if (el.textContent === label) return el;
  const name = label.replace(NUMBER, "");
  const start = name.length > USUAL_LENGTH ? name.replace(LAST_WORD, "") : name;
  el.title = name.length > USUAL_LENGTH ? label : "";
  el.classList.toggle("parted", start !== label);
  if (start === label) return fill(el, label);
  const parts = [start, name.slice(start.length), label.slice(name.length)];
  return fill(el, ...parts.map((part) => h("span", {}, part)));
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

// Two taps or presses of Enter this close together are one. Only a mouse counts its clicks itself.
const DOUBLE_MS = 400;
const FINGER_PX = 24;
/** @type {{at: number, event: MouseEvent} | undefined} */
let lastPress;
let byFinger = false;
addEventListener("pointerdown", ({ pointerType }) => {
  byFinger = pointerType !== "mouse";
});

/** @param {MouseEvent} event */
function isRepeat(event) {
  const last = lastPress;
  lastPress = { at: Date.now(), event };
  if (event.detail > 1) return true;
  if (!last || Math.abs(lastPress.at - last.at) >= DOUBLE_MS) return false;
  if (event.detail === 0) return event.target === last.event.target;
  return byFinger && Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY) < FINGER_PX;
}

/**
 * A double click is one action, even if the first click puts another button under the pointer.
 * @param {Child} label
 * @param {() => unknown} pressed
 */
export function button(label, pressed, kind = "") {
  const onclick = (/** @type {MouseEvent} */ event) => isRepeat(event) || pressed();
  return h("button", { type: "button", class: `key ${kind}`, onclick }, label);
}

/** @param {string} label @param {HTMLElement} control */
export const labelled = (label, control) => h("label", "labelled", h("span", {}, label), control);

/** @param {string[][]} choices Pairs of value and label. @param {(value: string) => unknown} [changed] */
export function select(choices, changed) {
  const el = h("select", {}, ...choices.map(([value, label]) => h("option", { value }, label)));
  el.addEventListener("change", () => changed?.(el.value));
  return el;
}

/** @param {Attributes | string} attributes @param {() => unknown} submitted @param {Child[]} children */
export function form(attributes, submitted, ...children) {
  const el = h("form", attributes, ...children);
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    submitted();
  });
  return el;
}

/** A table that can be scrolled by keyboard. @param {string} label @param {string[]} heads @param {Node[]} rows */
export function table(label, heads, rows) {
  const head = h("thead", {}, h("tr", {}, ...heads.map((text) => h("th", { scope: "col" }, text))));
  const attributes = { class: "scroll", tabindex: 0, role: "group", "aria-label": label };
  return h("div", attributes, h("table", {}, head, h("tbody", {}, ...rows)));
}

/** @param {Child[]} cells */
export const row = (cells, kind = "") => h("tr", kind, ...cells.map((cell) => h("td", {}, cell)));

/**
 * Rows that begin with a rank and a name. A column with nothing in it is left out, and each cell knows its heading,
 * so that a phone can show the figures under the name.
 * @param {string} label
 * @param {string[]} heads
 * @param {{cells: Child[], mine?: boolean}[]} entries
 */
export function rankingTable(label, heads, entries) {
  const used = [...heads.keys()].filter((column) => entries.some(({ cells }) => cells[column]));
  const rows = entries.map(({ cells, mine }) =>
    h("tr", mine ? "me" : "", ...used.map((column) => h("td", { "data-head": heads[column] }, cells[column]))),
  );
  const el = table(
    label,
    used.map((column) => heads[column]),
    rows,
  );
  el.classList.add("ranking");
  return el;
}

/**
 * Keeps one child for each id, so that an update disturbs neither focus nor a running transition.
 * @template Item
 * @param {HTMLElement} parent
 * @param {(item: Item) => string} idOf
 * @param {(item: Item) => {el: HTMLElement, update: (item: Item) => void}} create
 * @returns {(items: Item[]) => void}
 */
export function keyedList(parent, idOf, create) {
  /** @type {Map<string, ReturnType<typeof create>>} */
  const children = new Map();
  return (items) => {
    const ids = new Set(items.map(idOf));
    for (const [id, child] of children) {
      if (ids.has(id)) continue;
      child.el.remove();
      children.delete(id);
    }
    items.forEach((item, index) => {
      const child = children.get(idOf(item)) ?? create(item);
      children.set(idOf(item), child);
      child.update(item);
      if (parent.children[index] !== child.el) parent.insertBefore(child.el, parent.children[index] ?? null);
    });
  };
}

/** Plays a class's CSS animation from its start. @param {HTMLElement} el @param {string} name */
export function animate(el, name) {
  el.classList.remove(name);
  el.getBoundingClientRect();
  el.classList.add(name);
}

/** @typedef {import("../types.js").View} View */

/** A place that shows one view at a time, and ends the listeners and timers of the one before. */
export class Slot {
  /** @type {View | undefined} */
  view;
  #life = new AbortController();

  /** @param {HTMLElement} el @param {AbortSignal} [signal] */
  constructor(el, signal) {
    this.el = el;
    signal?.addEventListener("abort", () => this.#life.abort());
  }

  /** @param {(signal: AbortSignal) => View} create */
  show(create) {
    this.#life.abort();
    this.#life = new AbortController();
    this.view = create(this.#life.signal);
    fill(this.el, this.view.el);
    const title = this.el.querySelector("h1")?.textContent;
    if (title) document.title = `${title} · QuickHit`;
  }

  focus() {
    scrollTo(0, 0);
    if (this.view?.focus) this.view.focus();
    else this.el.querySelector("h1")?.focus({ preventScroll: true });
  }
}

/** A screen's heading, which takes the focus when the screen appears. @param {Child[]} children */
export const heading = (...children) => h("h1", { tabindex: -1 }, ...children);
