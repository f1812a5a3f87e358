/** @import {Assets, Settings} from "../../types.js" */

/** The options of a room with one rival of the player's own speed. @param {Settings & {unit?: string}} rules */
export const rival = async ({ game, unit }) => ({ rivals: [(await import("./rivals.js")).rivalSpeed(game, unit)] });

/** @type {Assets} */
export default {
  texts: {
    en: { "rules.custom": "Own words" },
    "zh-CN": { "rules.custom": "自定义词表" },
  },
};
