// The host's options that the typing games share.

import { button, fill, h, labelled, select } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { changesControls } from "../../net/commands.js";
import { refusalText } from "../../ui/notices.js";
import { listPicker } from "../lists/picker.js";
import { allowedSpeed, FASTEST, rivalSpeed, SLOWEST } from "./personal.js";

/** @import {Child, LiveContext, OptionsContext, OptionsView, Room, View} from "../../types.js" */

const LONGEST_SERIES = 20;

/**
 * A game's options, with those that every typing game has: rivals, when to start, a series, and lenient judging.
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
  const lengths = Array.from({ length: LONGEST_SERIES - 1 }, (_, index) => [
    `${index + 2}`,
    t("series.length", { count: index + 2 }),
  ]);
  const series = select([["0", t("series.none")], ...lengths], (value) =>
    session.request({ type: "configure", series: Number(value) }),
  );
  series.id = "series";
  const rivals = rivalsControl(context);

  return {
    ...own,
    more: h(
      "div",
      "stack",
      labelled(t("start"), start),
      labelled(t("series"), series),
      h("label", "check", lenient, t("lenient")),
    ),
    roster: rivals.el,
    handle(message) {
      rivals.handle?.(message);
      own.handle?.(message);
      if (message.type === "room") room = /** @type {Own & {at: number}} */ (message);
      if (!changesControls(message)) return;
      const { chosen } = session;
      start.value = String(chosen.start ?? room.start);
      series.value = String(chosen.series ?? room.series?.matches ?? 0);
      lenient.checked = (chosen.lenient ?? ("lenient" in room.settings && room.settings.lenient)) === true;
      draw(room);
    },
  };
}

const MOST_RIVALS = 4;
const STEP = 5;

/** @param {Room} room */
const settingsOf = (room) => /** @type {{rivals?: number[], unit?: string}} */ (room.settings);

/** The host's control that seats computer typists. It needs `room` messages. @param {LiveContext} context @returns {View} */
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
  const list = h("span", "rival-list");
  let drawn = "";

  /** @param {number} speed @param {number} index */
  function chip(speed, index) {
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
      if (changesControls(message)) draw();
    },
  };
}

/** @typedef {Parameters<typeof listPicker>[0]} PickerOptions */

/**
 * The host's own list or text: the picker, made when it is first opened, and its tie to the room. Start waits while
 * a list is being read, or is refused by the picker or by the room.
 * @param {OptionsContext} context
 * @param {object} options
 * @param {string} options.label
 * @param {Omit<PickerOptions, "use" | "hold">} options.reads
 * @param {(list: Parameters<PickerOptions["use"]>[0]) => object} options.fields What `configure` takes of a list.
 * @param {Child} [options.below]
 * @returns {Required<Pick<OptionsView, "el" | "handle" | "settled">>}
 */
export function ownList({ session, room, hold }, { label, reads, fields, below }) {
  const body = h("div", "stack", below);
  const el = h("details", "own-list", h("summary", {}, label), body);
  /** @type {ReturnType<typeof listPicker> | undefined} */
  let picker;
  let [trouble, refusal] = ["", ""];
  let answer = Promise.resolve();

  function update() {
    hold(trouble || refusal);
    const lenient = "lenient" in room.settings && room.settings.lenient === true;
    picker?.update({ inUse: room.rules === "custom", lenient, refusal });
  }

  /** @param {object} options */
  async function configure(options) {
    refusal = "";
    hold(trouble);
    const reply = await session.request({ type: "configure", ...options });
    refusal = reply.type === "error" ? refusalText(reply) : "";
    update();
  }

  function showPicker() {
    picker = listPicker({
      ...reads,
      use(list) {
        answer = configure(fields(list));
      },
      hold(reason) {
        trouble = reason;
        hold(trouble || refusal);
      },
    });
    body.prepend(picker.el);
    update();
  }
  el.addEventListener("toggle", showPicker, { once: true });

  return {
    el,
    settled: () => answer,
    handle(message) {
      if (message.type !== "room") return;
      const otherRules = message.rules !== room.rules && message.rules !== "custom";
      room = message;
      if (otherRules) {
        refusal = "";
        picker?.release();
      }
      update();
    },
  };
}
