// The host's options that the typing games share.

import { button, fill, h, labelled, select, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { changesControls } from "../../net/commands.js";
import { tallyOf } from "../../ui/standings.js";
import { allowedSpeed, FASTEST, rivalSpeed, SLOWEST } from "./personal.js";

/** @import {Child, LiveContext, OptionsContext, OptionsView, Room, View} from "../../types.js" */

/**
 * A game's options, with those that every typing game has: rivals, when to start, and lenient judging.
 * @template {Room} Own
 * @param {LiveContext & {room: Own}} context
 * @param {OptionsView} own
 * @param {(room: Own) => void} draw Sets the game's controls to `session.chosen`, or else to the snapshot.
 * @returns {OptionsView}
 */
export function withTypingOptions(context, own, draw) {
  const { session } = context;
  let room = /** @type {Own} */ (context.room);
  const starts = ["ready", "host"].map((value) => [value, t(`start.${value}`)]);
  const start = select(starts, (value) => session.request({ type: "configure", start: value }));
  const lenient = h("input", { type: "checkbox" });
  lenient.addEventListener("change", () => session.request({ type: "configure", lenient: lenient.checked }));
  const rivals = rivalsControl(context);

  return {
    ...own,
    more: h("div", "stack", labelled(t("start"), start), h("label", "check", lenient, t("lenient"))),
    roster: rivals.el,
    hasRowFor: ({ bot }) => bot === "rival",
    handle(message) {
      rivals.handle?.(message);
      own.handle?.(message);
      if (message.type === "room") room = /** @type {Own & {at: number}} */ (message);
      if (!changesControls(message)) return;
      const { chosen } = session;
      start.value = String(chosen.start ?? room.start);
      lenient.checked = (chosen.lenient ?? ("lenient" in room.settings && room.settings.lenient)) === true;
      draw(room);
    },
  };
}

const MOST_RIVALS = 4;
const STEP = 5;

/** @param {Room} room */
const settingsOf = (room) => /** @type {{rivals?: number[], unit?: string}} */ (room.settings);

/** The host's rows of computer typists, under the other players. It needs `room` messages. @param {LiveContext} context @returns {View} */
function rivalsControl({ session, room }) {
  const speeds = () => ({ ...settingsOf(room), ...session.chosen }).rivals ?? [];
  const unit = () => settingsOf(room).unit ?? "wpm";
  /** @param {number[]} rivals */
  function send(rivals) {
    session.request({ type: "configure", rivals });
    draw();
  }
  const another = () => send([...speeds(), rivalSpeed(room.game, unit(), speeds().length)]);
  const add = button(t("rivals.add"), another, "small add-rival");
  const list = h("ul", "roster");
  let drawn = "";

  /** @param {number} speed @param {number} index */
  function rivalRow(speed, index) {
    const label = t("rivals.speed", { n: index + 1 });
    const field = h("input", { type: "number", min: SLOWEST, max: FASTEST, step: STEP, "aria-label": label });
    field.value = String(speed);
    field.addEventListener("change", () => {
      field.value = String(allowedSpeed(field.valueAsNumber || speeds()[index]));
      send(speeds().map((old, place) => (place === index ? field.valueAsNumber : old)));
    });
    const onclick = () => {
      send(speeds().filter((_, place) => place !== index));
      add.focus();
    };
    const remove = h("button", { class: "remove", "aria-label": t("rivals.remove", { n: index + 1 }), onclick }, "×");
    const who = h("span", "who", h("bdi", {}, t("rivals.name")), h("small", "muted"));
    return h("li", "rival", who, field, h("small", {}, t(`column.${unit()}`)), remove);
  }

  function draw() {
    add.hidden = speeds().length >= MOST_RIVALS;
    // Kept while their number stands, so that a field keeps the focus.
    const shape = [speeds().length, unit()].join();
    if (shape !== drawn) fill(list, ...speeds().map(rivalRow));
    drawn = shape;
    for (const [index, field] of [...list.querySelectorAll("input")].entries()) {
      if (field !== document.activeElement) field.value = String(speeds()[index]);
    }
    const seats = room.players.filter(({ bot }) => bot === "rival");
    for (const [index, wins] of [...list.querySelectorAll(".who small")].entries()) {
      setText(wins, tallyOf(seats[index] ?? {}, false));
    }
    list.hidden = speeds().length === 0;
  }
  draw();

  return {
    el: h("div", "rivals", list, add),
    handle(message) {
      if (message.type === "room") room = message;
      if (changesControls(message)) draw();
    },
  };
}

/** @typedef {typeof import("../lists/picker.js").listPicker} ListPicker */

/**
 * The host's own list or text. Its picker loads only for a host, and is made when it is first opened.
 * @param {OptionsContext} context
 * @param {Parameters<ListPicker>[1] & {label: string, below?: Child}} options
 * @returns {Required<Pick<OptionsView, "el" | "handle" | "settled" | "loaded">>}
 */
export function ownList(context, { label, below, ...reads }) {
  let { room } = context;
  const body = h("div", "stack", below);
  const el = h("details", "own-list", h("summary", {}, label), body);
  /** @type {ReturnType<ListPicker> | undefined} */
  let picker;

  async function load() {
    const module = await import("../lists/picker.js");
    await module.loadPickerAssets();
    return module;
  }
  const loaded = load();
  async function showPicker() {
    picker = (await loaded).listPicker({ ...context, room }, reads);
    body.prepend(picker.el);
  }
  el.addEventListener("toggle", showPicker, { once: true });

  return {
    el,
    loaded,
    settled: async () => picker?.settled(),
    handle(message) {
      if (message.type !== "room") return;
      room = message;
      picker?.update(room);
    },
  };
}
