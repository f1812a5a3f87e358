// What the results of a run say, as the keys of texts.

/** @import {Dealt, Standing} from "./types.js" */

const INTERRUPTIONS = ["outage", "cut_off"];

/**
 * @param {Dealt} dealt @param {Standing} standing
 * @param {boolean} hasNext Whether another step follows.
 * @param {number} goal The speed that the third star of a step needs.
 * @returns {{title: string, advice: string[], onward: string}}
 */
export function verdictOn(dealt, { stars = 0, speed = 0, misses = 0, untrusted = "" }, hasNext, goal) {
  const { step, part: [part, parts] = [1, 1] } = dealt.text;
  const isTest = Boolean(dealt.settings.seconds);
  // Without a star the learner's place has not moved, so the same comes again.
  if (stars === 0 && !isTest) return { title: "tutor.not_yet", advice: ["tutor.advice_skips"], onward: "tutor.again" };

  function advice() {
    if (step && !hasNext) return "tutor.the_end";
    if (stars < 3 && misses > 0 && !isTest) return "tutor.advice_skips";
    if (!step) return parts > 1 && part === parts ? "tutor.last_part" : "";
    if (stars === 3) return "tutor.all_stars";
    return stars === 2 && speed < goal ? "tutor.advice_speed" : "tutor.advice_accuracy";
  }
  return {
    title: step ? `tutor.praise_${stars}` : isTest ? "ended.time_up" : "ended.cleared",
    advice: [advice(), INTERRUPTIONS.includes(untrusted) ? "tutor.interrupted" : ""].filter(Boolean),
    onward: hasNext ? "tutor.next" : part < parts ? "tutor.go_on" : "tutor.again",
  };
}
