import { h, labelled } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notYouButton } from "../ui/not-you.js";

/** @import {Message, Session} from "../types.js" */

/** The `ref` of a rename, whose refusal is explained beside the field. */
export const NAMING = "naming";
// A teacher may start at any moment, so a name counts soon after the last key, and not only once the field is left.
const PAUSE_MS = 500;

/**
 * The player's name in a lobby. What is in the field is their name.
 * @param {Session} session
 * @param {(reason: string) => void} hold
 * @param {AbortSignal} signal
 */
export function nameField(session, hold, signal) {
  const input = h("input", { id: "name", value: session.name, autocomplete: "nickname", spellcheck: "false" });
  let sent = session.name;
  let timer = 0;
  let answer = Promise.resolve();
  let answered = () => {};

  /** Resolves once the server has taken or refused the name. */
  function send() {
    clearTimeout(timer);
    const name = input.value.trim() || session.name;
    if (name === sent) return answer;
    sent = name;
    answered();
    answer = new Promise((resolve) => {
      answered = resolve;
    });
    session.ask({ type: "rename", name, ref: NAMING });
    return answer;
  }
  function sendSoon(/** @type {Event} */ event) {
    clearTimeout(timer);
    hold("");
    if (!(/** @type {InputEvent} */ (event).isComposing)) timer = setTimeout(send, PAUSE_MS);
  }
  for (const type of ["input", "compositionend"]) input.addEventListener(type, sendSoon);
  input.addEventListener("change", () => {
    input.value = input.value.trim() || session.name;
    send();
  });
  // The first key replaces a suggested name.
  input.addEventListener("focus", () => input.select());
  signal.addEventListener("abort", () => clearTimeout(timer));

  return {
    el: h("div", "naming", labelled(t("name"), input), session.returning && notYouButton(session)),
    settled: send,
    /** @param {Message} message */
    handle(message) {
      if (message.type === "welcome" && sent !== session.name) {
        // It may have been lost with the socket.
        sent = "";
        send();
      }
      const refused = message.type === "error" && message.ref === NAMING;
      if (!refused && message.type !== "renamed") return;
      input.setAttribute("aria-invalid", String(refused));
      if (refused) sent = "";
      hold(refused && message.code === "bad_name" ? t("error.bad_name") : "");
      answered();
    },
  };
}
