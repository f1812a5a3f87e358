import { h, labelled, select } from "../../dom.js";
import { t } from "../../i18n.js";
import { ownWords } from "../typing/own-words.js";

/** @import {LiveContext, View} from "./types.js" */

/** What the host can set. @param {LiveContext} context @returns {View} */
function view({ session, room }) {
  /** @param {string} setting @param {string[]} values */
  const choice = (setting, values) =>
    select(
      values.map((value) => [value, t(`${setting}.${value}`)]),
      (value) => session.send({ type: "configure", [setting]: value }),
    );
  const onWrong = choice("on_wrong", ["end", "retry"]);
  const start = choice("start", ["ready", "host"]);
  const words = ownWords((words) => session.send({ type: "configure", words }));

  return {
    el: h("div", "stack", h("div", "pair", labelled(t("on_wrong"), onWrong), labelled(t("start"), start)), words.el),
    handle(message) {
      if (message.type === "room") room = message;
      else if (message.type !== "error") return;
      onWrong.value = room.settings.on_wrong ?? "end";
      start.value = room.start;
      words.update(room.rules === "custom", message.type === "error" && message.code === "bad_words");
    },
  };
}

export default { view };
