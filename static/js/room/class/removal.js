// Removing someone, and undoing it. The server tells nobody who is barred, so the host's browser remembers.
import { loadAssets, PAGE } from "../../lib/assets.js";
import { button, h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { device } from "../../lib/storage.js";
import assets from "./assets.js";

/** @import {Session} from "../../types.js" */
/** @typedef {{code: string, id: string, label: string}} Removed */

const MOST_REMEMBERED = 200;
const OFFER_MS = 15_000;

/** @returns {Removed[]} */
function remembered() {
  const stored = device.get("removed");
  const whole = (/** @type {Partial<Removed> | null} */ it) =>
    [it?.code, it?.id, it?.label].every((value) => typeof value === "string");
  return Array.isArray(stored) ? stored.filter(whole) : [];
}

/** @param {string} code @param {string} id */
const without = (code, id) => remembered().filter((it) => it.code !== code || it.id !== id);

/** Newest first. @param {string} code */
export const removedFrom = (code) => remembered().filter((it) => it.code === code);

/** @param {Session} session @param {Removed} removed */
export function readmit(session, { code, id }) {
  document.getElementById("undo")?.remove();
  if (session.room?.code !== code) return;
  device.set("removed", without(code, id));
  session.ask({ type: "readmit", player: id });
}

/** @param {Session} session @param {string} id */
export async function remove(session, id) {
  const { code = "", players = [], watchers = [] } = session.room ?? {};
  const label = [...players, ...watchers].find((member) => member.id === id)?.label;
  if (!label) return;
  const removed = { code, id, label };
  device.set("removed", [removed, ...without(code, id)].slice(0, MOST_REMEMBERED));
  session.ask({ type: "remove", player: id });
  // The teacher's box has its own list of them.
  if (document.querySelector("dialog[open]")) return;
  await loadAssets(PAGE, assets);
  const undo = button(t("class.undo"), () => readmit(session, removed), "small");
  const offer = h("div", { id: "undo", class: "card row", role: "status" }, t("class.removed", { name: label }), undo);
  document.getElementById("undo")?.remove();
  document.querySelector(".room")?.append(offer);
  setTimeout(() => offer.remove(), OFFER_MS);
}
