// What the page says or asks on top of a screen.
import { button, byId, fill, h, setText } from "../lib/dom.js";
import { t, tOr } from "../lib/i18n.js";

/** @import {Child, Message} from "../types.js" */

const TOAST_MS = 6000;
let toastTimer = 0;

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

/** Shows "Sending…" while an answer is overdue. @param {boolean} stalled */
export function showSending(stalled) {
  const text = stalled ? t("link.sending") : "";
  for (const el of document.querySelectorAll("#sending, dialog .sending")) setText(el, text);
}

/** Why a command was refused, or nothing if the player need not be told. @param {import("../types.js").Refusal} refusal */
export const refusalText = ({ code, message, quiet }) => (quiet ? "" : tOr(`error.${code}`, message));

/** Tells screen readers. A new node each time makes them repeat equal texts. @param {string} text */
export function announce(text, urgent = false) {
  const region = byId(urgent ? "urgent" : "news");
  region.append(h("p", {}, text));
  if (region.children.length > 3) region.firstElementChild?.remove();
}

/** For a question that no longer applies. It stays unanswered. */
export const dismissQuestion = () => document.getElementById("question")?.remove();

/**
 * Asks before something is lost. Unlike the browser's own box, this lets the page, and so a match, go on meanwhile.
 * @param {string} question
 * @param {string[]} answers The keys of their texts. The first is the safe one, which Escape gives too.
 * @param {string} [warning] A further paragraph.
 * @returns {Promise<string>} The answer that was chosen.
 */
export function choose(question, answers, warning) {
  dismissQuestion();
  return new Promise((resolve) => {
    const answer = (/** @type {string} */ key) => {
      el.remove();
      resolve(key);
      if (before instanceof HTMLElement) before.focus({ preventScroll: true });
    };
    const before = document.activeElement;
    const buttons = answers.map((key, index) => button(t(key), () => answer(key), index ? "" : "primary"));
    const el = h(
      "div",
      { id: "question", class: "card stack", role: "alertdialog", "aria-label": `${question} ${warning ?? ""}`.trim() },
      h("p", {}, question),
      warning && h("p", "note", warning),
      h("div", "row", ...buttons),
    );
    el.addEventListener("keydown", ({ key }) => key === "Escape" && answer(answers[0]));
    document.querySelector("main")?.append(el);
    buttons[0].focus({ preventScroll: true });
  });
}

/**
 * The same for yes or no.
 * @param {string} key Of the question's text. The answers are keys too.
 * @param {string} yes
 * @param {{no?: string, values?: Record<string, string>, warning?: string}} [options]
 */
export const confirmed = async (key, yes, { no = "cancel", values, warning } = {}) =>
  (await choose(t(key, values), [no, yes], warning)) === yes;

/** A box over the room, which goes on meanwhile. @param {string} title @param {string} kind @param {Child[]} content */
export function dialog(title, kind, ...content) {
  // It has the focus at first, so that a key meant for the game presses nothing.
  const heading = h("h2", { tabindex: -1, autofocus: true }, title);
  const refusal = h("div", { class: "refusal", role: "alert" });
  const close = button(t("class.close"), () => el.close(), "small close");
  // The page's own "Sending…" is behind the box.
  const sending = h("b", { class: "sending", role: "status" });
  const body = h("div", "stack", h("div", "row spread", heading, sending, close), refusal, ...content);
  const el = h("dialog", { class: `card sheet ${kind}`, "aria-label": title }, body);
  // The screen behind takes keys for its field, and Enter for the next match.
  el.addEventListener("keydown", (event) => event.stopPropagation());
  el.addEventListener("click", () => setText(refusal, ""));
  return {
    el,
    open() {
      if (el.open || !el.isConnected) return;
      el.showModal();
      heading.focus();
    },
    /** The page's own notice of an error is behind the box. @param {Message} message */
    handle(message) {
      if (message.type === "error" && !message.quiet && el.open) setText(refusal, refusalText(message));
    },
  };
}
