// A name in a place that may be too narrow for it.
import { fill, h } from "../lib/dom.js";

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
