import { h, labelled, select } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { rivalsControl } from "./rivals.js";

/** @import {LiveContext, OptionsView, Room} from "../../types.js" */

const LONGEST_SERIES = 20;

/**
 * A game's options, with those that every typing game has: rivals, when to start, a series, and lenient judging.
 * @template {Room} Own
 * @param {LiveContext & {room: Own}} context
 * @param {OptionsView} own
 * @param {(room: Own) => void} draw Sets the game's controls to what is true, also after a refusal.
 * @returns {OptionsView}
 */
export function withTypingOptions(context, own, draw) {
  const { session } = context;
  let room = /** @type {Own} */ (context.room);
  const starts = ["ready", "host"].map((value) => [value, t(`start.${value}`)]);
  const start = select(starts, (value) => session.ask({ type: "configure", start: value }));
  const lenient = h("input", { type: "checkbox" });
  lenient.addEventListener("change", () => session.ask({ type: "configure", lenient: lenient.checked }));
  const lengths = Array.from({ length: LONGEST_SERIES - 1 }, (_, index) => [
    `${index + 2}`,
    t("series.length", { count: index + 2 }),
  ]);
  const series = select([["0", t("series.none")], ...lengths], (value) =>
    session.ask({ type: "configure", series: Number(value) }),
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
      else if (message.type !== "error") return;
      start.value = room.start;
      series.value = String(room.series?.matches ?? 0);
      lenient.checked = "lenient" in room.settings && room.settings.lenient === true;
      draw(room);
    },
  };
}
