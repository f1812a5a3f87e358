import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import duel, { guideView } from "../rps/index.js";
import { knockoutView } from "./match.js";
import { results } from "./results.js";

/** @type {import("../../types.js").Game} */
export default {
  seats: 64,
  fewest: 2,
  match: knockoutView,
  guide: (context) => ({ el: h("div", "stack", guideView(context).el, h("p", "muted", t("knockout.guide"))) }),
  stoppable: true,
  asksToStop: true,
  quietErrors: duel.quietErrors,
  results,
};
