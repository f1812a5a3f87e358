import { holdKeyboard } from "../../ui/keyboard.js";
import typing, { rival } from "../typing/card.js";
import { ghostEntry } from "../typing/ghosts.js";

/** @param {URLSearchParams} query */
async function drillEntry(query) {
  const words = query.get("drill")?.match(/\S+/g);
  return words ? (await import("./practice.js")).practice(words) : undefined;
}

/** @type {import("../../types.js").Card} */
export default {
  art: () => [..."type"],
  classes: true,
  rival,
  defaultRules: (language) => (language === "zh-CN" ? "passage-zh" : "passage"),
  starting: holdKeyboard,
  entry: async (query) => ghostEntry("race", query) ?? drillEntry(query),
  board: () => import("./board.js"),
  uses: [typing],
  styles: [new URL("card.css", import.meta.url)],
  texts: {
    en: {
      "game.race": "Typing race",
      "pitch.race": "Type a real passage. First to the line wins.",
      "rules.passage": "English passage",
      "rules.passage-zh": "Chinese passage",
      "rules.timed": "Timed English words",
      "rules.timed-zh": "Timed Chinese words",
      "about.passage": "A few sentences, typed to the finish line.",
      "about.passage-zh": "A few sentences in Chinese, with your input method.",
      "about.timed": "As many common words as you can in a minute.",
      "about.timed-zh": "As many common Chinese words as you can in a minute.",
    },
    "zh-CN": {
      "game.race": "打字赛跑",
      "pitch.race": "照着短文打，先到终点者胜。",
      "rules.passage": "英文短文",
      "rules.passage-zh": "中文短文",
      "rules.timed": "英文限时",
      "rules.timed-zh": "中文限时",
      "about.passage": "几句英文，一口气打到终点。",
      "about.passage-zh": "几句中文，用你惯用的输入法打到终点。",
      "about.timed": "一分钟内尽量多打常用英文单词。",
      "about.timed-zh": "一分钟内尽量多打常用词语。",
    },
  },
};
