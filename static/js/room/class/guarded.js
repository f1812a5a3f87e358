import { button, h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";

/** A button that asks first, where it stands. @param {string} label @param {string} question @param {() => void} act */
export function guarded(label, question, act) {
  const ask = button(label, () => show(true), "small");
  const agree = () => {
    show(false);
    act();
  };
  const cancel = button(t("cancel"), () => show(false), "small");
  const asking = h(
    "div",
    { class: "row note", hidden: true },
    question,
    button(t("class.yes"), agree, "small"),
    cancel,
  );
  /** @param {boolean} open */
  function show(open) {
    [ask.hidden, asking.hidden] = [open, !open];
    (open ? cancel : ask).focus();
  }
  return [ask, asking];
}
