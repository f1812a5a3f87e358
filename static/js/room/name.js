// The name that a player types in a lobby.
import { h, labelled } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notYouButton } from "../ui/preferences.js";

/** @import {Session} from "../types.js" */

// A teacher may start at any moment, so a name counts soon after the last key, and not only once the field is left.
const PAUSE_MS = 500;

/** Says why this tab is not the person who uses the browser. */
export const guestNote = () => h("p", "note guest", t("name.guest"));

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

  /** @param {string} name */
  async function rename(name) {
    const { type, code } = await session.request({ type: "rename", name });
    if (name !== sent) return;
    if (type === "error") sent = "";
    input.setAttribute("aria-invalid", String(code === "bad_name"));
    hold(code === "bad_name" ? t("error.bad_name") : "");
  }

  /** Resolves once the server has taken or refused the name. */
  function send() {
    clearTimeout(timer);
    const name = input.value.trim() || session.name;
    if (name === sent) return answer;
    sent = name;
    answer = rename(name);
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
    el: h(
      "div",
      "naming",
      labelled(t("name"), input),
      session.isGuest ? guestNote() : session.returning && notYouButton(session),
    ),
    settled: send,
  };
}
