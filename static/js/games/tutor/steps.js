// What the screens say of the course's steps.
import { h } from "../../lib/dom.js";
import { t, tOr } from "../../lib/i18n.js";

/** @import {Choice, Dealt, Step} from "./types.js" */

const MOST_STARS = 3;
// More new keys than this are named by their part of the course.
const MOST_SHOWN = 4;

/** @param {Dealt} dealt */
export const numberOf = ({ text, settings }) => (settings.name === "course" ? (text.step ?? settings.step) : undefined);

/** The step after a run of the course, if it has one. @param {Dealt} dealt @returns {Choice | undefined} */
export function following(dealt) {
  const number = numberOf(dealt);
  return number && number < dealt.steps.length ? { rules: "course", step: number + 1 } : undefined;
}

/** The faces of a step's new keys. It is empty if there are none, or too many to show. @param {Step} step */
export function facesOf({ keys }) {
  const faces = [...keys.replace(" ", "").toUpperCase()];
  return faces.length <= MOST_SHOWN ? faces : [];
}

/** @param {Step} step */
export const nameOfStep = (step) => facesOf(step).join(" ") || tOr(`step.${step.part}`, t("step.review"));

/** @param {number} count */
export function starsView(count) {
  const stars = Array.from({ length: MOST_STARS }, (_, index) => h("i", index < count ? "won" : "", index < count ? "★" : "☆"));
  return h("span", { class: "stars", role: "img", "aria-label": t("tutor.stars", { count }) }, ...stars);
}
