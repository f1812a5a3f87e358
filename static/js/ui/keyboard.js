import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/**
 * Opens a phone's keyboard ahead of a match. iOS does so only for a `focus()` inside a tap, but keeps the keyboard up
 * when the focus later moves on to another field. This one is unseen, outlives screens, and goes once it is left.
 */
export function holdKeyboard() {
  if (!matchMedia("(pointer: coarse)").matches) return;
  const plain = { autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false" };
  const field = h("input", { id: "keyboard", class: "unseen", "aria-label": t("starter.soon"), ...plain });
  field.addEventListener("blur", () => setTimeout(() => field.remove()));
  document.querySelector("main")?.append(field);
  field.focus({ preventScroll: true });
}
