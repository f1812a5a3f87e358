// How many of the missed words were known, and when the rest come back.
import { button, fill, h, heading, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { play } from "../../lib/sound.js";
import { holdKeyboard } from "../typing/card.js";

/** @import {Child} from "../../types.js" */
/** @import {Context, Standing, View, Words} from "./types.js" */

/** @param {Context} context @param {Standing} own @param {() => void} start @param {Child} toMap @returns {View} */
export function reviewResults({ signal }, { known = 0, asked = 0 }, start, toMap) {
  const [summary, ways] = [h("p", { class: "summary", role: "status" }), h("div", "row", toMap)];
  const title = heading(t("review.known", { known, asked }));
  const more = button(h("span", {}, t("tutor.go_on"), h("kbd", {}, "Enter")), goOn, "primary large");

  function goOn() {
    holdKeyboard();
    start();
  }

  /** @param {Words} words */
  function draw({ kept, due, learned }) {
    const ahead = due ? t("review.waiting", { count: due }) : t(kept ? "review.tomorrow" : "review.none");
    setText(summary, learned ? `${ahead} ${t("review.learned", { count: learned })}` : ahead);
    fill(ways, due > 0 && more, toMap);
  }

  /** @param {KeyboardEvent} event */
  function pressed({ key, repeat }) {
    const isOnControl = document.activeElement?.matches("a, button, input, select");
    if (key === "Enter" && !repeat && !isOnControl && more.isConnected) start();
  }
  addEventListener("keydown", pressed, { signal });
  play(known === asked ? "win" : "milestone");

  return {
    el: h("section", "card verdict won", h("b", "muted", t("rules.review")), title, summary, ways),
    handle: (message) => message.type === "course" && draw(message.words),
  };
}
