import { h } from "../lib/dom.js";
import { nameOf } from "../lib/i18n.js";

/** @import {Child, Named} from "../types.js" */

/**
 * A ranking with one figure for each, in columns, so that a whole class is in view at once.
 * @param {(Named & {rank: number, figure: string, note?: Child, mine?: boolean})[]} entries
 */
export function tilesView(entries) {
  const items = entries.map((entry) => {
    const { rank, note, figure, mine } = entry;
    const cells = [h("b", "rank", rank ? String(rank) : "–"), h("bdi", {}, nameOf(entry)), note, h("b", {}, figure)];
    return h("li", { class: mine && "me", "data-rank": rank }, ...cells);
  });
  return h("ol", "tiles", ...items);
}

/** @type {import("../types.js").Assets} */
export default { styles: [new URL("../../css/tiles.css", import.meta.url)] };
