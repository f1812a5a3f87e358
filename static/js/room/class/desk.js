// A pupil's set work. The tab keeps its seat in the class, and types in a room of its own over a second connection.
import { loadGame } from "../../games/catalog.js";
import { applyAssets, beside, loadAssets, PAGE } from "../../lib/assets.js";
import { h, Slot, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { Session } from "../../net/session.js";
import { refusalText, showSending, toast } from "../../ui/notices.js";
import { workName } from "./work-name.js";

/** @import {Game, LiveContext, Message, Room, View} from "../../types.js" */

const RETRY_MS = 2000;

/** @type {Game} */
let game;
/** One for the page, since a session lasts as long as the page does. @type {Session | undefined} */
let second;
/** Whoever is showing the work. @type {((message: Message) => void) | undefined} */
let listener;

/** @param {string} name Of the game that work is set in. */
export async function loadWorkPages(name) {
  const assets = { texts: [beside(import.meta, "lang/")], styles: [beside(import.meta, "work.css")] };
  [game] = await Promise.all([loadGame(name), loadAssets(PAGE, assets)]);
  return { workView };
}

/** @param {LiveContext} context @returns {View} */
function workView({ session, room: { code, work }, me, now, signal }) {
  // The tab's own session says when the connection is lost.
  const heard = { received: (/** @type {Message} */ it) => listener?.(it), closed() {}, stalled: showSending };
  second ??= new Session(heard, session.name, { second: true });
  const own = second;
  const slot = new Slot(h("div"), signal);
  const done = h("span", { role: "status" });
  const line = h("p", "row work-line", h("bdi", "muted", work && t("work.yours", { work: workName(work) })), done);
  const el = h("div", "own-work", line, slot.el);
  /** What has come while the room is being opened, perhaps of an earlier one. @type {Message[] | undefined} */
  let early;
  let retry = 0;

  /** @param {string} text */
  const say = (text) => slot.show(() => ({ el: h("p", { class: "empty muted", role: "status" }, text) }));

  async function open() {
    if (early) return;
    clearTimeout(retry);
    early = [];
    say(t("work.opening"));
    const answer = await own.go({ type: "start_work", code, player: me });
    const [messages, room] = [early, own.room];
    early = undefined;
    if (signal.aborted) return;
    if (answer.type === "error" || !room) {
      // After an outage, the seat in the class may not be back yet.
      if (answer.type === "error" && answer.code !== "not_now") say(refusalText(answer) || t("work.opening"));
      retry = window.setTimeout(open, RETRY_MS);
      return;
    }
    show(room);
    const first = messages.findIndex((it) => it.type === "room" && it.code === room.code);
    // A run whose text has not come since this view began can only be resumed.
    if (room.match && !messages.slice(first).some(({ type }) => /** @type {string} */ (type) === "text")) own.connect();
    for (const message of messages.slice(first)) slot.view?.handle?.(message);
  }

  /** @param {Room} room */
  function show(room) {
    slot.show((signal) => game.setWork?.({ session: own, room, me: own.me, now, signal }) ?? { el: h("div") });
    if (!document.querySelector("dialog[open]")) slot.focus();
  }

  /** @param {Message | import("./types.js").Course} message */
  function noteProgress(message) {
    if (message.type !== "course" || work?.kind !== "steps") return;
    const set = message.steps.slice((work.first_step ?? 1) - 1, work.last_step);
    setText(done, set.every(({ stars }) => stars > 0) ? t("work.done") : "");
  }

  listener = (message) => {
    if (early) return void early.push(message);
    const isGone = message.type === "left" || (message.type === "error" && message.command?.type === "join");
    if (isGone) return void open();
    const isQuiet = message.type !== "error" || [...(game.quietErrors ?? []), "not_now"].includes(message.code);
    if (!isQuiet && refusalText(message)) toast(refusalText(message));
    noteProgress(message);
    slot.view?.handle?.(message);
  };
  signal.addEventListener("abort", () => {
    listener = undefined;
    clearTimeout(retry);
    // The run under way is dropped, so that the time of a match is not counted in its speed.
    own.leave();
    applyAssets(session.room?.game ?? PAGE);
  });
  applyAssets(work?.game ?? PAGE);
  open();

  return {
    el,
    focus: () => slot.focus(),
    handle(message) {
      // This tab has taken its seat back from another.
      if (message.type === "welcome" && !own.connecting) open();
    },
  };
}
