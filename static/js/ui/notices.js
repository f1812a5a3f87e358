import { byId, fill, h, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

const TOAST_MS = 6000;
// Longer than any round trip that is worth playing over.
const STALL_MS = 600;
let toastTimer = 0;
/** What awaits an answer, with its timer until it counts as stalled, and 0 from then on. @type {Map<string, number>} */
const unanswered = new Map();

/** A state that lasts, such as being offline. No arguments clear it. @param {import("../lib/dom.js").Child[]} content */
export function banner(...content) {
  fill(byId("banner"), ...content);
}

/** Something that just went wrong. No text clears it. */
export function toast(text = "") {
  fill(byId("toast"), text && h("p", {}, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MS);
}

/** Shows "Sending…" while anything has waited long for its answer. @param {string} key @param {boolean} waiting */
export function sending(key, waiting) {
  if (waiting === unanswered.has(key)) return;
  const draw = () => setText(byId("sending"), [...unanswered.values()].includes(0) ? t("link.sending") : "");
  const stalled = () => {
    unanswered.set(key, 0);
    draw();
  };
  clearTimeout(unanswered.get(key));
  if (waiting) unanswered.set(key, setTimeout(stalled, STALL_MS));
  else unanswered.delete(key);
  draw();
}

/** Tells screen readers. A new node each time makes them repeat equal texts. @param {string} text */
export function announce(text, urgent = false) {
  const region = byId(urgent ? "urgent" : "news");
  region.append(h("p", {}, text));
  if (region.children.length > 3) region.firstElementChild?.remove();
}

/**
 * Asks before something is lost.
 * @param {string} question This and the answers are keys of texts, which load with the question.
 * @param {string} yes
 * @param {{no?: string, values?: Record<string, string>}} [options]
 */
export const confirmed = async (question, yes, options) => (await import("./confirm.js")).ask(question, yes, options);

/** For a question that no longer applies. It stays unanswered. */
export const dismissQuestion = () => document.getElementById("question")?.remove();
