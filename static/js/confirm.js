import { button, h } from "./dom.js";
import { t } from "./i18n.js";

/**
 * Asks before something is lost. Unlike the browser's own box it lets the page, and so a match, go on meanwhile.
 * @param {string} question
 * @param {string} yes
 * @param {string} [no]
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes, no = t("cancel")) {
  dismissQuestion();
  return new Promise((resolve) => {
    const answer = (/** @type {boolean} */ agreed) => () => {
      el.remove();
      resolve(agreed);
      if (before instanceof HTMLElement) before.focus({ preventScroll: true });
    };
    const before = document.activeElement;
    const stay = button(no, answer(false), "primary");
    const el = h(
      "div",
      { id: "question", class: "card stack", role: "alertdialog", "aria-label": question },
      h("p", {}, question),
      h("div", "row", stay, button(yes, answer(true))),
    );
    el.addEventListener("keydown", ({ key }) => key === "Escape" && answer(false)());
    document.querySelector("main")?.append(el);
    stay.focus({ preventScroll: true });
  });
}

/** For a question that no longer applies. It stays unanswered. */
export const dismissQuestion = () => document.getElementById("question")?.remove();
