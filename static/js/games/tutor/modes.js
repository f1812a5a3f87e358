// What Learn offers besides the course.
import { button, h } from "../../lib/dom.js";
import { seconds, t } from "../../lib/i18n.js";

/** @import {Choice} from "./types.js" */

const TEST_SECONDS = [15, 30, 60];

/** @param {(choice: Choice) => void} start */
export function modesView(start) {
  const tests = TEST_SECONDS.map((length) =>
    button(seconds(length * 1000, 0), () => start({ rules: "practice", seconds: length }), "small"),
  );
  return h(
    "div",
    "modes row",
    button(t("rules.practice"), () => start({ rules: "practice", seconds: 0 }), "small mint"),
    button(t("rules.review"), () => start({ rules: "review" }), "small"),
    h("div", { class: "row", role: "group", "aria-label": t("tutor.test") }, h("b", {}, t("tutor.test")), ...tests),
  );
}
