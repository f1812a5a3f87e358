import { button } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { HANDS, handImage } from "./hands.js";

const computer = () => ({ opponent: "computer" });

/** @type {import("../../types.js").Card} */
export default {
  art: () => HANDS.map((hand) => handImage(hand)),
  solo: computer,
  rival: computer,
  more: ({ play }) => [button(t("opponent.adaptive"), () => play({ opponent: "adaptive" }), "adaptive")],
  styles: [new URL("card.css", import.meta.url)],
  texts: {
    en: {
      "game.rps": "Rock, paper, scissors",
      "pitch.rps": "A duel with a friend or the computer.",
      "rules.first-to-three": "First to three",
      "opponent.adaptive": "Play the computer that learns",
    },
    "zh-CN": {
      "game.rps": "石头剪刀布",
      "pitch.rps": "和朋友或电脑一对一。",
      "rules.first-to-three": "先赢三局",
      "opponent.adaptive": "挑战会学习的电脑",
    },
  },
};
