// The controls for what this browser remembers: the language, the sound, and who plays here.
import { button, byId, fill, select } from "../lib/dom.js";
import { LANGUAGES, t, useLanguage } from "../lib/i18n.js";
import { isMuted, play } from "../lib/sound.js";
import { device } from "../lib/storage.js";
import { forgetPlayers } from "../net/players.js";
import { confirmed } from "./notices.js";

/**
 * The language and sound switches in the page's header.
 * @param {() => void} redraw
 * @param {(error: unknown) => void} failed Called if a language's texts cannot be fetched.
 */
export function showPreferences(redraw, failed) {
  const language = select(Object.entries(LANGUAGES), (code) => {
    device.set("language", code);
    useLanguage(code).then(label).then(redraw).catch(failed);
  });
  language.id = "language";
  language.value = document.documentElement.lang;

  const toggleSound = () => {
    device.set("muted", !isMuted());
    label();
    play("tick");
  };
  const sound = button("", toggleSound, "small");

  function label() {
    language.setAttribute("aria-label", t("language"));
    sound.textContent = t(isMuted() ? "sound.off" : "sound.on");
  }
  label();
  fill(byId("preferences"), language, sound);
}

/** For a shared computer: the same page again, as nobody. @param {import("../types.js").Session} session */
export function notYouButton(session) {
  async function startAfresh() {
    if (!(await confirmed("own.afresh_question", "own.afresh", { values: { name: session.name } }))) return;
    session.quit();
    forgetPlayers();
    location.reload();
  }
  return button(t("own.not_you"), startAfresh, "small quiet not-you");
}
