import { h } from "../../lib/dom.js";
import { t, tOr } from "../../lib/i18n.js";
import { HANDS, handPicture } from "./hands.js";
import { rpsView } from "./match.js";
import { results } from "./results.js";

/** @import {Game} from "../../types.js" */
/** @import {LiveContext} from "./types.js" */

/** @param {LiveContext} context */
export function guideView({ room }) {
  const { wins = 3, seconds = 30 } = room.settings;
  const bot = room.players.find((seat) => seat.bot)?.bot;
  const cycle = [...HANDS, HANDS[0]].flatMap((hand, index) => [index > 0 && t("rps.beats"), handPicture(hand)]);
  return {
    el: h(
      "div",
      "stack",
      h("h2", {}, t("rps.first_to", { count: wins })),
      h("p", "cycle", ...cycle),
      h("p", "muted", t("rps.guide", { seconds }), " ", tOr(`about.${bot}`, "")),
    ),
  };
}

/** @type {Game} */
export default {
  seats: 2,
  match: rpsView,
  guide: guideView,
  playAlone: (session, { rules }) =>
    session.go({ type: "create", game: "rps", rules, opponent: "computer" }, { ready: true }),
  // Resending a throw causes it.
  quietErrors: ["already_thrown"],
  results,
};
