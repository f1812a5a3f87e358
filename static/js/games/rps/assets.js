/** Apart from the game, for any other that shows a duel. @type {import("../../types.js").Assets} */
export default {
  texts: { en: () => import("./lang/en.js"), "zh-CN": () => import("./lang/zh-CN.js") },
  styles: [new URL("rps.css", import.meta.url)],
};
