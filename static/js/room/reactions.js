import { LATER } from "../lib/assets.js";
import { button, h } from "../lib/dom.js";
import { t, tOr } from "../lib/i18n.js";

/** @import {LiveContext, View} from "../types.js" */

const REACTIONS = ["good_game", "well_played", "one_more", "thanks"];
const SHOWN_MS = 6000;
const MOST_SHOWN = 3;

/** A few fixed things to say, each shown in its reader's language. @param {LiveContext} context @returns {View} */
function view({ session, room }) {
  const buttons = REACTIONS.map((reaction) =>
    button(t(`reaction.${reaction}`), () => session.send({ type: "react", reaction }), "small quiet"),
  );
  const said = h("div", { class: "said", role: "log" });
  return {
    el: h("div", { class: "reactions row", role: "group", "aria-label": t("reaction.title") }, ...buttons, said),
    handle(message) {
      if (message.type === "room") room = message;
      if (message.type !== "reacted") return;
      const who = [...room.players, ...room.watchers].find(({ id }) => id === message.player);
      const words = tOr(`reaction.${message.reaction}`, "");
      if (!who || !words) return;
      const bubble = h("p", "rise", h("bdi", {}, who.label), " ", words);
      said.append(bubble);
      if (said.children.length > MOST_SHOWN) said.firstElementChild?.remove();
      setTimeout(() => bubble.remove(), SHOWN_MS);
    },
  };
}

export default { view, uses: [LATER], styles: [new URL("../../css/reactions.css", import.meta.url)] };
