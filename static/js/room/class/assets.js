/** @type {import("../../types.js").Assets} */
export default {
  texts: { en: () => import("./en.js"), "zh-CN": () => import("./zh-CN.js") },
  styles: [new URL("class.css", import.meta.url)],
};
