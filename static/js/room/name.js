// The player's name in a room: typed in the lobby, or picked from a class list.
import { button, h, keyedList, labelled, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { dialog } from "../ui/notices.js";
import { notYouButton } from "../ui/preferences.js";

/** @import {LiveContext, Room, Session, View} from "../types.js" */
/** @import {Pupil} from "./class/types.js" */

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

/** A pupil picks their name from the class list. @param {LiveContext} context @returns {View} */
export function pupilView({ session, signal }) {
  const names = h("div", "picks");
  const box = dialog(
    t("class.who"),
    "picker",
    names,
    button(t("class.guest"), () => box.el.close(), "small quiet"),
  );
  const name = h("bdi");
  const change = button("", () => (own ? session.request({ type: "pick" }) : box.open()), "small");
  const line = h("div", "row pupil", name, change);
  /** @type {Pupil | undefined} */
  let own;
  let wanted = false;

  const update = keyedList(
    names,
    (/** @type {Pupil} */ pupil) => pupil.id,
    ({ id }) => {
      const el = button("", () => session.request({ type: "pick", pupil: id }));
      return {
        el,
        update(pupil) {
          setText(el, pupil.name);
          el.disabled = Boolean(pupil.player);
        },
      };
    },
  );

  /** @param {Room} room */
  function draw({ roster = [], players, match }) {
    own = roster.find(({ player }) => player === session.me);
    const free = roster.length > 0 && !match && players.some(({ id }) => id === session.me);
    update(roster);
    line.hidden = !free;
    setText(name, own?.name ?? "");
    setText(change, t(own ? "class.not_me" : "class.pick"));
    document.body.classList.toggle("picked", Boolean(own));
    // Who has closed the box is asked again only after the next match.
    const asked = wanted;
    wanted = free && !own;
    if (!wanted) box.el.close();
    // The room may not be on the page yet.
    else if (!asked) requestAnimationFrame(() => wanted && box.open());
  }
  // "Not me" leaves a player nameless, and a guest needs their own name back.
  box.el.addEventListener("close", () => {
    const nameless = session.room?.players.some(({ id, name }) => id === session.me && name !== session.name);
    if (wanted && nameless) session.request({ type: "rename", name: session.name });
  });
  signal.addEventListener("abort", () => document.body.classList.remove("picked"));

  return {
    el: h("div", {}, line, box.el),
    handle(message) {
      box.handle(message);
      if (message.type === "room") draw(message);
    },
  };
}
