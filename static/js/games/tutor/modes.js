// What Learn offers besides the course.
import { button, h } from "../../lib/dom.js";
import { seconds, t } from "../../lib/i18n.js";

/** @import {Choice, Progress} from "./types.js" */

const TEST_SECONDS = [15, 30, 60];

/** @param {(choice: Choice) => void} start @param {Progress} [progress] */
export function modesView(start, progress) {
  const { kept = 0, due = 0 } = progress?.words ?? {};
  const review = due ? t("review.due", { count: due }) : t("rules.review");
  const tests = TEST_SECONDS.map((length) =>
    button(seconds(length * 1000, 0), () => start({ rules: "practice", seconds: length }), "small"),
  );
  return h(
    "div",
    "modes row",
    button(t("rules.practice"), () => start({ rules: "practice", seconds: 0 }), "small mint"),
    kept > 0 && button(review, () => start({ rules: "review" }), due ? "small primary" : "small"),
    h("div", { class: "row", role: "group", "aria-label": t("tutor.test") }, h("b", {}, t("tutor.test")), ...tests),
  );
}
