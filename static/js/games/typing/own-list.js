import { h } from "../../lib/dom.js";
import { tOr } from "../../lib/i18n.js";

/** @import {Child, OptionsContext, OptionsView} from "../../types.js" */
/** @typedef {Parameters<typeof import("../lists/picker.js").listPicker>[0]} PickerOptions */

const REF = "own-list";

/**
 * The host's own list or text: the picker, loaded when it is first opened, and its tie to the room. Start waits while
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
  /** @type {Awaited<ReturnType<typeof import("../lists/picker.js").listPicker>> | undefined} */
  let picker;
  let [trouble, refusal] = ["", ""];
  let answered = () => {};
  /** @type {Promise<void>} */
  let answer = Promise.resolve();

  function update() {
    hold(trouble || refusal);
    const lenient = "lenient" in room.settings && room.settings.lenient === true;
    picker?.update({ inUse: room.rules === "custom", lenient, refusal });
  }

  async function load() {
    const { listPicker } = await import("../lists/picker.js");
    picker = await listPicker({
      ...reads,
      use(list) {
        refusal = "";
        hold(trouble);
        answered();
        answer = new Promise((resolve) => {
          answered = resolve;
        });
        session.ask({ type: "configure", ...fields(list), ref: REF });
      },
      hold(reason) {
        trouble = reason;
        hold(trouble || refusal);
      },
    });
    body.prepend(picker.el);
    update();
  }
  el.addEventListener("toggle", load, { once: true });

  return {
    el,
    settled: () => answer,
    handle(message) {
      if (message.type === "room") {
        const otherRules = message.rules !== room.rules && message.rules !== "custom";
        room = message;
        if (otherRules) {
          refusal = "";
          picker?.release();
        }
      } else if (message.type === "error" && message.ref === REF)
        refusal = tOr(`error.${message.code}`, message.message);
      else return;
      update();
      answered();
    },
  };
}
