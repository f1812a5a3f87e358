import { button, h } from "./dom.js";
import { t, tOr } from "./i18n.js";

/** @import {Room, Session, View} from "./types.js" */

const REACTIONS = ["good_game", "well_played", "one_more", "thanks"];
const SHOWN_MS = 6000;
const MOST_SHOWN = 3;

/** A few fixed things to say, each shown in its reader's language. @param {Session} session */
export function reactionButtons(session) {
  const buttons = REACTIONS.map((reaction) =>
    button(t(`reaction.${reaction}`), () => session.send({ type: "react", reaction }), "small quiet"),
  );
  return h("div", { class: "reactions row", role: "group", "aria-label": t("reaction.title") }, ...buttons);
}

/** What others say, for a few seconds and never over a match. @param {Room} room @returns {View} */
export function saidView(room) {
  const el = h("div", { class: "said", role: "log" });
  return {
    el,
    handle(message) {
      if (message.type === "room") room = message;
      if (room.match) el.replaceChildren();
      else if (message.type === "reacted") {
        const who = [...room.players, ...room.watchers].find(({ id }) => id === message.player);
        const words = tOr(`reaction.${message.reaction}`, "");
        if (!who || !words) return;
        const bubble = h("p", "rise", h("bdi", {}, who.label), " ", words);
        el.append(bubble);
        if (el.children.length > MOST_SHOWN) el.firstElementChild?.remove();
        setTimeout(() => bubble.remove(), SHOWN_MS);
      }
    },
  };
}
