import { button, h, labelled, select, setText } from "../../dom.js";
import { t } from "../../i18n.js";
import { HANDS, handImage } from "./hands.js";

/** @import {Card, CardContext} from "../../types.js" */

/** @param {CardContext} context */
function controls({ game, go }) {
  const about = h("p", "muted", t("about.computer"));
  const opponent = select(
    ["computer", "adaptive", "human"].map((kind) => [kind, t(`opponent.${kind}`)]),
    (kind) => setText(about, t(`about.${kind}`)),
  );
  const play = button(t("home.play"), () => go({ type: "create", game, opponent: opponent.value }), "primary");
  const quick = button(t("home.quick"), () => go({ type: "queue", game }));
  return [labelled(t("opponent"), opponent), about, h("div", "row", play, quick)];
}

/** @type {Card} */
export default {
  art: () => HANDS.map((hand) => handImage(hand)),
  controls,
  styles: [new URL("card.css", import.meta.url)],
  texts: {
    en: {
      "game.rps": "Rock, paper, scissors",
      "rules.first-to-three": "First to three",
      opponent: "Opponent",
      "opponent.computer": "The computer",
      "opponent.adaptive": "The computer that learns",
      "opponent.human": "A friend",
      "about.computer": "It throws at random, and proves that it did not peek.",
      "about.adaptive": "It studies your habits, then tells you what it found.",
      "about.human": "You get a link and a code to send them.",
    },
    "zh-CN": {
      "game.rps": "石头剪刀布",
      "rules.first-to-three": "先赢三局",
      opponent: "对手",
      "opponent.computer": "电脑",
      "opponent.adaptive": "会学习的电脑",
      "opponent.human": "朋友",
      "about.computer": "它随机出拳，并能证明自己没有偷看。",
      "about.adaptive": "它会琢磨你的习惯，赛后告诉你发现了什么。",
      "about.human": "你会得到链接和房间号，发给朋友即可。",
    },
  },
};
