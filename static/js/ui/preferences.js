// The controls for what this browser remembers: the language, the sound, and who plays here.
import { button, byId, fill, select } from "../lib/dom.js";
import { LANGUAGES, t, useLanguage } from "../lib/i18n.js";
import { isMuted, play } from "../lib/sound.js";
import { device } from "../lib/storage.js";
import { dropPerson } from "../net/person.js";
import { confirmed } from "./notices.js";

/** @import {Session, TaughtClass} from "../types.js" */

// The next person must be able to start afresh even while the server cannot be reached.
const PATIENCE_MS = 2000;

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

/** @template T @param {Promise<T>} work @returns {Promise<T | undefined>} */
const inTime = (work) => Promise.any([work, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);

/**
 * The classes that this browser, or any device of its person, is signed in to. Nothing if the server does not say.
 * @param {Session} session
 */
export const taughtClasses = async (session, onAnyDevice = false) =>
  (await inTime(session.ask({ type: "classes", any_device: onAnyDevice })))?.classes;

/** What a teacher must know before this browser loses its person. @param {TaughtClass[] | undefined} classes */
export function classesWarning(classes) {
  if (!classes) return t("own.classes_unknown");
  const names = classes.map(({ name, code }) => name || code).join(t("list.separator"));
  return names && t("own.classes_warning", { names, count: classes.length });
}

/** @param {Session} session @param {TaughtClass[]} [classes] */
export const signOut = (session, classes = []) =>
  inTime(Promise.all(classes.map(({ code }) => session.request({ type: "sign_out", code }))));

/** For a shared computer: the same page again, as nobody. @param {Session} session */
export function notYouButton(session) {
  async function startAfresh() {
    const [address, classes] = [location.pathname + location.search, await taughtClasses(session)];
    const options = { values: { name: session.name }, warning: classesWarning(classes) };
    if (!(await confirmed("own.afresh_question", "own.afresh", options))) return;
    await signOut(session, classes);
    session.quit();
    dropPerson(address);
  }
  return button(t("own.not_you"), startAfresh, "small quiet not-you");
}
