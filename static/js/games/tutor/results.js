// The stars of a run, its two figures, and the way on.
import { button, h, heading } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { play } from "../../lib/sound.js";
import { announce } from "../../ui/notices.js";
import { holdKeyboard } from "../typing/card.js";
import { following, starsView, stepOf } from "./steps.js";

/** @import {Child, View} from "../../types.js" */
/** @import {Choice, Context, Dealt, MatchOver} from "./types.js" */

// A key this soon after the last word was still meant for the text.
const REST_MS = 500;

/** How to earn the next star. @param {Dealt} dealt @param {number} stars @param {number} speed */
function adviceOn(dealt, stars, speed) {
  const step = stepOf(dealt);
  if (!step) return "";
  if (stars > 0 && !following(dealt)) return t("tutor.the_end");
  if (stars === 3) return t("tutor.all_stars");
  return stars === 2 && speed < step.goal ? t("tutor.advice_speed", { goal: step.goal }) : t("tutor.advice_accuracy");
}

/**
 * @param {Context} context
 * @param {{dealt: Dealt, over: MatchOver, next?: Choice, start: (choice?: Choice) => void, map: Child, modes: Child}} parts
 * @returns {View}
 */
export function resultsView({ signal }, { dealt, over, next, start, map, modes }) {
  const [{ stars = 0, accuracy = 0, speed = 0 }] = over.standings;
  const { step: number, part = [1, 1] } = dealt.text;
  // The room has moved on to the following step.
  const same = number ? { step: number } : undefined;
  const onward = next ? t("tutor.next") : t(part[0] < part[1] ? "tutor.go_on" : "tutor.again");
  const title =
    number && stars > 0 ? t(`tutor.praise_${stars}`) : t(dealt.settings.seconds ? "ended.time_up" : "ended.cleared");
  const advice = adviceOn(dealt, stars, speed);
  /** @param {Choice} [choice] */
  function begin(choice) {
    holdKeyboard();
    start(choice);
  }
  /** @param {string} label @param {string} key */
  const withKey = (label, key) => h("span", {}, label, h("kbd", {}, key));
  /** @param {string} label @param {string} value */
  const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));

  setTimeout(() => verdict.classList.add("armed"), REST_MS);
  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const isOnControl = document.activeElement?.matches("a, button, input, select");
    if (event.key === " " && !isOnControl) event.preventDefault();
    if (event.repeat || !verdict.classList.contains("armed")) return;
    if (event.key === "Enter" && !isOnControl) start(next ?? same);
    else if (event.key === "Escape") start(same);
  }
  addEventListener("keydown", pressed, { signal });
  play(stars === 3 ? "win" : "milestone");
  announce([number && t("tutor.stars", { count: stars }), advice].filter(Boolean).join(". "));

  const verdict = h(
    "section",
    "card verdict won",
    number ? h("b", "muted", t("tutor.step", { step: number })) : undefined,
    stars > 0 && starsView(stars),
    heading(title),
    h(
      "dl",
      "scores",
      figure(t("tutor.accuracy"), `${Math.floor(accuracy)}%`),
      figure(t(`unit_name.${over.unit ?? "wpm"}`), String(Math.round(speed))),
    ),
    h("p", "summary", advice),
    h(
      "div",
      "row",
      button(withKey(onward, "Enter"), () => begin(next ?? same), "primary large"),
      next && button(withKey(t("tutor.again"), "Esc"), () => begin(same)),
      map,
    ),
  );
  return { el: h("div", "stack", verdict, modes) };
}
