// This folder is no game. It holds what the typing games share, and they name these assets in their `uses`.

/** @type {import("../../types.js").Assets} */
export default {
  texts: { en: () => import("./lang/en.js"), "zh-CN": () => import("./lang/zh-CN.js") },
  styles: ["typing.css", "lanes.css"].map((file) => new URL(file, import.meta.url)),
};
