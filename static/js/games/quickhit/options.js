import { fill, h, labelled, select } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { withTypingOptions } from "../typing/options.js";
import { ownList } from "../typing/own-list.js";

/** @import {OptionsContext, OptionsView, Room} from "../../types.js" */
/** @import {Settings} from "./types.js" */

const COUNTS = [5, 10, 20, 30, 50, 100, 200];

/** What the host can set. @param {OptionsContext<Settings>} context @returns {OptionsView} */
function view(context) {
  const { session } = context;
  /** @param {object} options */
  const configure = (options) => session.ask({ type: "configure", ...options });
  /** @param {string} setting @param {string[]} values */
  function choice(setting, values) {
    const control = select(
      values.map((value) => [value, t(`${setting}.${value}`)]),
      (value) => configure({ [setting]: value }),
    );
    return { control, el: labelled(t(setting), control) };
  }
  const onWrong = choice("on_wrong", ["end", "retry"]);
  const mode = choice("mode", ["copy", "recall"]);
  const order = choice("order", ["shuffled", "listed"]);
  const count = select([], (value) => configure({ count: Number(value) }));
  const asking = h("div", "pair", labelled(t("count"), count), order.el);
  const list = ownList(context, {
    label: t("list.own"),
    reads: { kind: "words" },
    fields: ({ name, words, hints }) => ({ words, hints, list_name: name }),
    below: asking,
  });

  /** @param {Room<Settings>} room */
  function draw({ rules, settings, players }) {
    // A ghost's list is not the room's, and cannot be asked another way.
    const haunted = players.some(({ bot }) => bot === "ghost");
    onWrong.control.value = settings.on_wrong ?? "end";
    mode.control.value = settings.mode ?? "copy";
    order.control.value = settings.order ?? "shuffled";
    mode.el.hidden = haunted || !(settings.mode && settings.meanings);
    asking.hidden = haunted || rules !== "custom";
    drawCounts(count, settings);
  }

  const el = h("div", "stack", h("div", "pair", onWrong.el, mode.el), list.el);
  return withTypingOptions(context, { ...list, el }, draw);
}

/** @param {HTMLSelectElement} control @param {Settings} settings */
function drawCounts(control, { levels = [], mode, entries = 0, meanings = 0 }) {
  const [asked, pool] = [levels[0].prompts, mode === "recall" ? meanings : entries];
  const counts = [...new Set([...COUNTS, asked])].filter((count) => count < pool).sort((a, b) => a - b);
  const choices = [...counts.map((count) => [count, count]), [0, t("count.all", { count: pool })]];
  // Only when they differ, or an arrival in the room would close the open menu.
  if (choices.map(([, label]) => label).join("") !== control.textContent) {
    fill(control, ...choices.map(([value, label]) => h("option", { value }, String(label))));
  }
  control.value = String(asked < pool ? asked : 0);
}

export default { view };
