import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { needsCandidates } from "../typing/judge.js";
import { Course } from "./course.js";
import { typingDesk } from "./desk.js";
import { newRun } from "./run.js";

/** @import {LiveContext, Settings, View} from "./types.js" */

/** The rules in short, and a line to try the keyboard on. @param {LiveContext} context @returns {View} */
export function guideView({ room: { settings, players }, me, signal }) {
  const { seconds, lenient } = settings;
  const facts = [seconds ? t("race.guide_timed", { seconds }) : t("race.guide_finish"), lenient && t("guide.lenient")];
  const seated = players.some(({ id }) => id === me);
  return {
    el: h("div", "stack", seated && warmUp(settings, signal), h("p", "muted", facts.filter(Boolean).join(" "))),
  };
}

/** @param {Settings} settings @param {AbortSignal} signal */
function warmUp({ sample = "", lenient }, signal) {
  const words = sample.match(needsCandidates(sample) ? /\S\s*/gu : /\S+\s*/g) ?? [];
  const course = new Course(words, { lenient });
  const run = newRun("");
  const desk = typingDesk({
    course,
    run,
    label: t("race.warm_field"),
    signal,
    open: () => true,
    changed() {
      if (course.word(run.typed.length)) return;
      Object.assign(run, newRun(""));
      desk.reset();
      if (!desk.warned()) desk.say(t("race.warm_good"));
    },
  });
  return h("div", "warm-up", h("h2", {}, t("race.warm_title")), desk.el);
}
