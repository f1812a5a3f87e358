import { button, fill, h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { recentSpeed } from "./speeds.js";

/** @import {LiveContext, Room, View} from "../../types.js" */

const MOST_RIVALS = 4;
const [SLOWEST, FASTEST] = [5, 300];
// The first is the player's match, and the others spread around it.
const SHARES = [1, 1.15, 0.85, 1.3];
const STEP = 5;

/** @param {number} speed */
const allowed = (speed) => Math.min(FASTEST, Math.max(SLOWEST, Math.round(speed)));

/** The speed of a rival for this player. @param {string} game @param {string} [unit] @param {number} [index] */
export const rivalSpeed = (game, unit = "wpm", index = 0) => allowed(recentSpeed(game, unit) * SHARES[index]);

/** @param {Room} room */
const settingsOf = (room) => /** @type {{rivals?: number[], unit?: string}} */ (room.settings);

/** The host's control that seats computer typists. It needs `room` messages. @param {LiveContext} context @returns {View} */
export function rivalsControl({ session, room }) {
  const speeds = () => settingsOf(room).rivals ?? [];
  const unit = () => settingsOf(room).unit ?? "wpm";
  const send = (/** @type {number[]} */ rivals) => session.ask({ type: "configure", rivals });
  const another = () => send([...speeds(), rivalSpeed(room.game, unit(), speeds().length)]);
  const add = button(t("rivals.add"), another, "small add-rival");
  const list = h("span", "rival-list");
  let drawn = "";

  /** @param {number} speed @param {number} index */
  function chip(speed, index) {
    const label = t("rivals.speed", { n: index + 1 });
    const field = h("input", { type: "number", min: SLOWEST, max: FASTEST, step: STEP, "aria-label": label });
    field.value = String(speed);
    field.addEventListener("change", () => {
      field.value = String(allowed(field.valueAsNumber || speeds()[index]));
      send(speeds().map((old, place) => (place === index ? field.valueAsNumber : old)));
    });
    const onclick = () => {
      send(speeds().filter((_, place) => place !== index));
      add.hidden = false;
      add.focus();
    };
    const remove = h("button", { type: "button", "aria-label": t("rivals.remove", { n: index + 1 }), onclick }, "×");
    return h("span", "rival", field, t(`column.${unit()}`), remove);
  }

  function draw() {
    add.hidden = speeds().length >= MOST_RIVALS;
    // Kept while their number stands, so that a field keeps the focus.
    const shape = [speeds().length, unit()].join();
    if (shape !== drawn) fill(list, ...speeds().map(chip));
    drawn = shape;
    for (const [index, field] of [...list.querySelectorAll("input")].entries()) {
      if (field !== document.activeElement) field.value = String(speeds()[index]);
    }
  }
  draw();

  return {
    el: h("div", "rivals row", list, add),
    handle(message) {
      if (message.type === "room") room = message;
      if (message.type === "room" || message.type === "error") draw();
    },
  };
}
