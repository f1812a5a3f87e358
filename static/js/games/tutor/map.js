// The course as rows of keys, any of which may be pressed.
import { button, fill, h, heading } from "../../lib/dom.js";
import { t, tOr } from "../../lib/i18n.js";
import { holdKeyboard } from "../typing/card.js";
import { modesView } from "./modes.js";
import { facesOf, nameOfStep, starsView } from "./steps.js";

/** @import {Choice, Progress, Step, View} from "./types.js" */

/** @param {Progress | undefined} progress @param {(choice: Choice) => void} start @returns {View} */
export function mapView(progress, start) {
  const [lead, modes, parts] = [h("div", "row"), h("div"), h("div", "parts")];
  const el = h(
    "div",
    "stack",
    h("section", "card stack", h("div", "row spread", heading(t("game.tutor")), lead), modes),
    parts,
  );
  let drawn = "";

  /** @param {Choice} choice */
  function begin(choice) {
    holdKeyboard();
    start(choice);
  }

  /** @param {Step} step @param {boolean} isNext */
  function stepKey(step, isNext) {
    const face = h(
      "span",
      {},
      isNext && h("small", "here", t("tutor.here")),
      h("small", {}, String(step.step)),
      h("b", { class: facesOf(step).length > 0 && "faces", translate: "no" }, nameOfStep(step)),
      starsView(step.stars),
    );
    const key = button(face, () => begin({ step: step.step }), "course-step");
    key.classList.toggle("done", step.stars > 0);
    if (isNext) key.setAttribute("aria-current", "step");
    return h("li", {}, key);
  }

  /** @param {Progress} progress */
  function draw(progress) {
    const { steps, next, words } = progress;
    // The same news again must not take the focus away.
    if (drawn === JSON.stringify([steps, next, words])) return;
    drawn = JSON.stringify([steps, next, words]);
    fill(modes, modesView(begin, progress));
    const count = steps.reduce((sum, { stars }) => sum + stars, 0);
    const total = h("b", { class: "total", role: "img", "aria-label": t("tutor.stars", { count }) }, `★ ${count}`);
    const go = () => begin({ step: next });
    fill(lead, total, button(t("tutor.go", { step: next }), go, "primary large"));
    const sections = [...new Set(steps.map(({ part }) => part))].map((part) => {
      const keys = steps.filter((step) => step.part === part).map((step) => stepKey(step, step.step === next));
      return h("section", "card part", h("h2", {}, tOr(`part.${part}`, part)), h("ol", {}, ...keys));
    });
    fill(parts, h("p", "muted", t("tutor.jump")), ...sections);
  }

  el.addEventListener("keydown", ({ key, repeat, target }) => {
    if (key === "Enter" && !repeat && target === el.querySelector("h1")) lead.querySelector("button")?.click();
  });
  if (progress) draw(progress);
  return { el, handle: (message) => message.type === "course" && draw(message) };
}
