import { pageLink } from "../../api.js";
import { button, h, labelled, select } from "../../dom.js";
import { rulesName, t, tOr } from "../../i18n.js";
import { device } from "../../storage.js";

/** @import {Assets, CardContext, Command, Settings} from "../../types.js" */

/** @param {CardContext} context @param {string} key Where the browser keeps the rule set last chosen. */
export function typingControls({ game, ruleSets, go }, key) {
  const about = h("p", "muted");
  const board = h("a", {}, t("board.title"));
  const choices = ruleSets.map(({ name }) => [name, rulesName(name)]);
  const rules = select(choices, (name) => {
    device.set(key, name);
    describe();
  });
  function describe() {
    about.textContent = tOr(`about.${rules.value}`, t("about.other"));
    board.href = pageLink({ board: rules.value, game });
  }
  if (ruleSets.some(({ name }) => name === device.text(key))) rules.value = device.text(key);
  describe();
  const send = (/** @type {Command} */ command) => () => go({ ...command, game, rules: rules.value });
  const buttons = [
    button(t("home.play"), send({ type: "create" }), "primary"),
    button(t("home.quick"), send({ type: "queue" })),
    button(t("home.class"), send({ type: "create", watch: true })),
  ];
  return [labelled(t("rules"), rules), about, h("div", "row", ...buttons), board];
}

/** The options of a room with one rival of the player's own speed. @param {Settings & {unit?: string}} rules */
export const rival = async ({ game, unit }) => ({ rivals: [(await import("./rivals.js")).rivalSpeed(game, unit)] });

/** @type {Assets} */
export default {
  texts: {
    en: {
      "rules.custom": "Own words",
      "about.other": "Type what you see, then press Enter.",
      "home.class": "Host a class",
    },
    "zh-CN": {
      "rules.custom": "自定义词表",
      "about.other": "照着题目输入，再按回车。",
      "home.class": "主持课堂",
    },
  },
};
