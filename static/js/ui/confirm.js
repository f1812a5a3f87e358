import { LATER, loadAssets, PAGE } from "../lib/assets.js";
import { button, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { dismissQuestion } from "./notices.js";

/**
 * Unlike the browser's own box, this lets the page, and so a match, go on meanwhile.
 * @param {string} key
 * @param {string} yes
 * @param {{no?: string, values?: Record<string, string>}} [options]
 * @returns {Promise<boolean>}
 */
export async function ask(key, yes, { no = "cancel", values } = {}) {
  await loadAssets(PAGE, LATER);
  const question = t(key, values);
  dismissQuestion();
  return new Promise((resolve) => {
    const answer = (/** @type {boolean} */ agreed) => () => {
      el.remove();
      resolve(agreed);
      if (before instanceof HTMLElement) before.focus({ preventScroll: true });
    };
    const before = document.activeElement;
    const stay = button(t(no), answer(false), "primary");
    const el = h(
      "div",
      { id: "question", class: "card stack", role: "alertdialog", "aria-label": question },
      h("p", {}, question),
      h("div", "row", stay, button(t(yes), answer(true))),
    );
    el.addEventListener("keydown", ({ key }) => key === "Escape" && answer(false)());
    document.querySelector("main")?.append(el);
    stay.focus({ preventScroll: true });
  });
}
