import { t } from "../../lib/i18n.js";
import typing from "../typing/assets.js";
import { ghostLink } from "../typing/ghosts.js";

/** @import {BoardEntry} from "../typing/types.js" */

/** @type {import("../../types.js").Board} */
export default {
  texts: typing.texts,
  heads: (/** @type {BoardEntry} */ { unit }) => [t(`column.${unit}`), t("column.accuracy")],
  cells: (/** @type {BoardEntry} */ { speed, accuracy }) => [
    speed.toFixed(1),
    accuracy ? `${Math.floor(accuracy)}%` : "",
  ],
  link: ghostLink("race"),
};
