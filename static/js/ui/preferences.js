import { button, byId, fill, select } from "../lib/dom.js";
import { LANGUAGES, t, useLanguage } from "../lib/i18n.js";
import { isMuted, play } from "../lib/sound.js";
import { device } from "../lib/storage.js";

/** The language and sound switches in the page's header. @param {() => void} redraw */
export function showPreferences(redraw) {
  const language = select(Object.entries(LANGUAGES), async (code) => {
    device.set("language", code);
    await useLanguage(code);
    label();
    redraw();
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
