import { loadCards } from "../../games/catalog.js";
import { beside, loadAssets, PAGE } from "../../lib/assets.js";
import { button, fill, h, heading } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { ownToken } from "../../net/person.js";
import { Session } from "../../net/session.js";
import { loadKeyboard } from "../../ui/keyboard.js";
import { banner, confirmed, refusalText, showSending, toast } from "../../ui/notices.js";
import { classesWarning, signOut, taughtClasses } from "../../ui/preferences.js";
import { arrivalForm, departure } from "./carry.js";
import { historyCards } from "./history.js";
import { keysCard } from "./keys.js";

/** @import {History, KeyFigure, Message, View} from "../../types.js" */

/**
 * A person's own page. Its connection has no seat, so it disturbs no room in any tab or on any device.
 * @param {string} suggestedName
 * @param {(session: Session) => Promise<unknown>} prepare Makes the requests that must go first.
 * @returns {Promise<(signal: AbortSignal) => View>}
 */
export async function loadOwnPage(suggestedName, prepare) {
  /** @type {History | undefined} */
  let record;
  /** @type {KeyFigure[]} */
  let keys = [];
  /** @type {View | undefined} */
  let view;
  const listener = { received, closed: () => banner(t("link.lost")), stalled: showSending };
  const session = new Session(listener, suggestedName, { seatless: true });
  await prepare(session);
  const known = Boolean(ownToken()) || session.connecting;
  if (known) for (const type of ["key_figures", "history"]) session.request({ type });
  const [, cards] = await Promise.all([
    loadAssets(PAGE, { texts: [beside(import.meta, "lang/")], styles: [beside(import.meta, "own.css")] }),
    loadCards(),
    loadKeyboard(),
  ]);
  const keysLink = [...cards.values()].find((card) => card?.keysLink)?.keysLink?.();

  /** @param {Message} message */
  function received(message) {
    if (message.type === "welcome") banner();
    else if (message.type === "history") record = message;
    else if (message.type === "key_figures") keys = message.keys;
    else if (message.type === "error" && !message.quiet) toast(refusalText(message));
    view?.handle?.(message);
  }

  async function forget() {
    const classes = await taughtClasses(session, true);
    if (!(await confirmed("own.forget_question", "own.forget", { warning: classesWarning(classes) }))) return;
    await signOut(session, classes);
    session.request({ type: "forget" });
  }

  return (signal) => {
    const [title, history] = [heading(t("own.title")), h("div", "stack")];
    const leaving = departure(session, signal);
    const draw = () => {
      if (record) fill(title, h("bdi", {}, session.name));
      if (record?.matches.length) fill(history, keysCard(keys, keysLink), ...historyCards(record, session.me));
      else if (record || !known) fill(history, keysCard(keys, keysLink) ?? h("p", "card empty", t("own.empty")));
    };
    draw();
    const carrying = [h("h2", {}, t("own.devices")), known && leaving.el, arrivalForm(session)];
    const privacy = [
      h("h2", {}, t("own.privacy")),
      h("p", "muted", t("own.kept")),
      h("p", {}, button(t("own.forget"), forget)),
    ];
    const devices = h("section", "card stack carry", ...carrying);
    const end = h("div", "columns", devices, known && h("section", "card stack", ...privacy));
    const top = h("div", "row spread", title, h("a", { class: "key primary", href: "./" }, t("home.play")));
    view = {
      // Whoever comes with a code has come for that.
      el: h("div", "own stack", top, ...(location.hash ? [end, history] : [history, end])),
      handle(message) {
        if (message.type === "history") draw();
        leaving.handle?.(message);
      },
    };
    return view;
  };
}
