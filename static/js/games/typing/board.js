import { seconds, t } from "../../lib/i18n.js";
import typing from "./assets.js";
import { ghostLink } from "./ghosts.js";

/** @import {BoardEntry} from "./types.js" */

/** @param {string} game @returns {import("../../types.js").Board} */
export const typingBoard = (game) => ({
  texts: typing.texts,
  heads: (/** @type {BoardEntry} */ { unit }) => ["score", "hits", unit, "time"].map((key) => t(`column.${key}`)),
  cells: (/** @type {BoardEntry} */ { score, hits, speed, ms }) => [
    ...[score, hits, Math.round(speed)].map(String),
    seconds(ms, 2),
  ],
  link: ghostLink(game),
});
