import { h } from "../lib/dom.js";

const PLACES = ["first", "second", "third"];

/**
 * @param {string} label
 * @param {({names: string[], caption: string, badge?: import("../lib/dom.js").Child} | undefined)[]} steps From first place to third. Any may be empty.
 */
export function podiumView(label, steps) {
  const blocks = steps.map(
    (step, index) =>
      step &&
      h(
        "li",
        PLACES[index],
        h("p", "names", ...step.names.map((name) => h("bdi", {}, name))),
        h("p", "block", h("b", {}, String(index + 1), step.badge), " ", step.caption),
      ),
  );
  return h("ol", { class: "podium", "aria-label": label }, ...blocks);
}

/** @type {import("../types.js").Assets} */
export default { styles: [new URL("../../css/podium.css", import.meta.url)] };
