import { button, h, setText } from "../../lib/dom.js";
import { t, tOr } from "../../lib/i18n.js";

/** @import {Child, Message} from "../../types.js" */

/** A box over the room, which goes on meanwhile. @param {string} title @param {string} kind @param {Child[]} content */
export function dialog(title, kind, ...content) {
  // It has the focus at first, so that a key meant for the game presses nothing.
  const heading = h("h2", { tabindex: -1, autofocus: true }, title);
  const refusal = h("div", { class: "refusal", role: "alert" });
  const close = button(t("class.close"), () => el.close(), "small close");
  const body = h("div", "stack", h("div", "row spread", heading, close), refusal, ...content);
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
      if (message.type === "error" && el.open) setText(refusal, tOr(`error.${message.code}`, message.message));
    },
  };
}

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
