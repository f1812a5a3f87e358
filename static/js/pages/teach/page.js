// The teacher's pages outside a lesson: her classes, and each class's own page.
import { loadCards } from "../../games/catalog.js";
import { allRules, teachLink } from "../../lib/api.js";
import { beside, loadAssets, PAGE } from "../../lib/assets.js";
import { h, heading, Slot } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { Session } from "../../net/session.js";
import { loadEditorAssets } from "../../ui/lists/editor.js";
import { banner, refusalText, showSending, toast } from "../../ui/notices.js";
import { classView } from "./class.js";
import { classesView } from "./classes.js";

/** @import {Message, Refusal, View} from "../../types.js" */
/** @import {ClassInfo} from "../../room/class/types.js" */

/**
 * What both pages are given.
 * @typedef {object} Teaching
 * @property {Session} session
 * @property {(code: string, key?: string) => Promise<void>} open Shows a class's page, or else the form to sign in.
 * @property {{code: string, text: string}} [key] A key that was just made. It is kept nowhere else.
 */

/** The refusals that mean that the class is no longer this computer's. */
const SIGNED_OUT = ["not_host", "no_such_room"];

/**
 * @param {URLSearchParams} query
 * @param {string} suggestedName
 * @param {(session: Session) => Promise<void>} adoptEarlierPlayers
 * @returns {Promise<(signal: AbortSignal) => View>}
 */
export async function loadTeachPage(query, suggestedName, adoptEarlierPlayers) {
  const session = new Session({ received, closed, stalled: showSending }, suggestedName);
  /** @type {Teaching} */
  const teaching = { session, open };
  let code = query.get("teach") ?? "";
  /** @type {ClassInfo | undefined} */
  let info;
  /** @type {Slot | undefined} */
  let slot;
  let isKnown = false;

  await adoptEarlierPlayers(session);
  // In a room, a seat has the role with which it entered, so this tab must first give up any that it has.
  session.go({ type: "leave" });
  const folders = ["../../room/class/", "./"];
  const texts = folders.map((folder) => beside(import.meta, `${folder}lang/`));
  const styles = ["../../room/class/class.css", "teach.css"].map((file) => beside(import.meta, file));
  const [cards, ruleSets] = await Promise.all([
    loadCards(),
    allRules(),
    loadAssets(PAGE, { texts, styles }),
    loadEditorAssets(),
  ]);
  open(code);
  // A page that the browser kept for Back may be of a class that has since been signed out.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  /** @param {string} wanted @param {string} [key] */
  async function open(wanted, key) {
    info = wanted ? await session.ask({ type: "class_info", code: wanted }) : undefined;
    code = info?.code ?? wanted;
    teaching.key = key ? { code, text: key } : undefined;
    isKnown = true;
    history.replaceState(null, "", teachLink(code) + (info ? location.hash : ""));
    draw();
    slot?.focus();
  }

  function draw() {
    if (!isKnown) slot?.show(() => ({ el: heading(t("teach.title")) }));
    else
      slot?.show((signal) => (info ? classView(teaching, info, signal) : classesView(teaching, cards, ruleSets, code)));
  }

  /** @param {"lost" | "replaced"} why */
  function closed(why) {
    if (why === "lost") banner(t("link.lost"));
  }

  /** @param {Refusal} refusal */
  function refused(refusal) {
    const type = refusal.command?.type;
    if (refusal.quiet || type === "sign_in") return;
    if (!SIGNED_OUT.includes(refusal.code)) return toast(refusalText(refusal));
    if (!info) return;
    info = teaching.key = undefined;
    draw();
    slot?.focus();
  }

  /** @param {Message} message */
  function received(message) {
    if (message.type === "welcome") banner();
    else if (message.type === "status") banner(!message.available && t("link.store_down"));
    else if (message.type === "class_info" && info) info = message;
    else if (message.type === "exported") h("a", { href: message.path, download: "" }).click();
    else if (message.type === "error") refused(message);
    slot?.view?.handle?.(message);
  }

  return (signal) => {
    slot = new Slot(h("div", "teach"), signal);
    draw();
    return { el: slot.el };
  };
}
