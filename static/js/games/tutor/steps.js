// What the screens say of the course's steps.
import { h } from "../../lib/dom.js";
import { t, tOr } from "../../lib/i18n.js";

/** @import {Choice, Dealt, Step} from "./types.js" */

const MOST_STARS = 3;
// More new keys than this are named by their part of the course.
const MOST_SHOWN = 5;

/** The step that a run is of, once the course is known. @param {Dealt} dealt */
export const stepOf = ({ text, steps }) => steps.find(({ step }) => step === text.step);

/**
 * The step after a run of the course, if there is one. Only the Chinese page leads on into the Chinese steps.
 * @param {Dealt} dealt @returns {Choice | undefined}
 */
export function following(dealt) {
  const step = stepOf(dealt);
  const next = step && dealt.steps[step.step];
  if (!next) return undefined;
  const entersChinese = next.part === "chinese" && step.part !== "chinese";
  return entersChinese && !document.documentElement.lang.startsWith("zh") ? undefined : { step: next.step };
}

/** The faces of a step's new keys. It is empty if there are none, or too many to show. @param {Step} step */
export function facesOf({ keys }) {
  const faces = /[A-Z]/.test(keys) ? [] : [...keys.replace(" ", "").toUpperCase()];
  return faces.length <= MOST_SHOWN ? faces : [];
}

/** @param {Step} step */
export const nameOfStep = (step) =>
  facesOf(step).join(" ") || tOr(`step.${step.kind === "keys" ? step.part : step.kind}`, step.keys);

/** @param {number} count */
export function starsView(count) {
  const stars = Array.from({ length: MOST_STARS }, (_, index) =>
    h("i", index < count ? "won" : "", index < count ? "★" : "☆"),
  );
  return h("span", { class: "stars", role: "img", "aria-label": t("tutor.stars", { count }) }, ...stars);
}
