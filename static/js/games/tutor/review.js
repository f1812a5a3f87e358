// A run of missed words. Each is asked by its meaning, and is shown only after a wrong answer or on request.
import { animate, button, form, h, heading, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { play } from "../../lib/sound.js";
import { announce } from "../../ui/notices.js";
import { IME_KEY_CODE, typingInput } from "../typing/input.js";
import { characters, judge } from "../typing/judge.js";

/** @import {Child, View} from "../../types.js" */
/** @import {Context, Dealt} from "./types.js" */

// Well above the longest entry of a list.
const LONGEST_ANSWER = 1000;

/**
 * @param {Context} context
 * @param {Dealt} dealt
 * @param {Child} toMap
 * @returns {View<import("../race/types.js").Message>}
 */
export function reviewView({ session, signal }, { text: { match, words, hints = [] } }, toMap) {
  /** The open word's number, or 0 before `go`. */
  let n = 0;
  let [hasBegun, isRevealed, isWaiting] = [false, false, false];
  const word = () => words[n - 1]?.trim() ?? "";

  const done = h("progress", { max: words.length, value: 0, "aria-label": t("tutor.done") });
  const meaning = h("p", { class: "review-meaning", translate: "no", dir: "auto" });
  const shown = h("p", { class: "review-word", translate: "no", dir: "auto" });
  const note = h("p", { class: "hint", role: "status" });
  const helpLabel = h("span");
  const help = button(h("span", {}, helpLabel, h("kbd", {}, "Esc")), giveUp, "small");
  const typing = typingInput({
    label: t("review.field"),
    longest: LONGEST_ANSWER,
    signal,
    wanted: word,
    pasted: () => setText(note, t("field.no_paste")),
    changed() {
      // The first key starts the clock.
      if (n && !hasBegun) session.request({ type: "enter", match, n, words: [] });
      hasBegun ||= n > 0;
      setText(note, typing.warning() || (isRevealed ? t("review.copy") : ""));
    },
  });
  const input = Object.assign(typing.el, { placeholder: t("review.field"), enterKeyHint: "send" });

  /** @param {number} next */
  function open(next) {
    if (next === n || next > words.length) return;
    [n, isRevealed, done.value] = [next, false, next - 1];
    typing.set("");
    draw();
    announce(`${hints[n - 1]}. ${t("review.length", { count: characters(word()).length })}`, true);
  }

  function draw() {
    setText(meaning, hints[n - 1]);
    setText(
      shown,
      isRevealed
        ? word()
        : characters(word())
            .map((char) => (char === " " ? char : "_"))
            .join(""),
    );
    shown.classList.toggle("revealed", isRevealed);
    shown.ariaHidden = String(!isRevealed);
    setText(helpLabel, t(isRevealed ? "review.skip" : "review.show"));
    setText(note, isRevealed ? t("review.copy") : "");
  }

  function reveal() {
    isRevealed = true;
    draw();
    announce(word(), true);
    input.select();
  }

  /** Gives whether the server has judged it, and the same word is still open. @param {object} fields */
  async function enter(fields) {
    if (!n || isWaiting) return false;
    const asked = n;
    isWaiting = true;
    const answer = await session.request({ type: "enter", match, n, slipped: isRevealed ? [n] : [], ...fields });
    isWaiting = false;
    return answer.type === "ok" && n === asked && done.value < asked;
  }

  async function submit() {
    const typed = input.value.trim();
    if (!typed) return;
    if (judge(word(), typed) === "input_method") return input.select();
    if (!(await enter({ words: [typed] }))) return;
    play("bad");
    animate(input, "shake");
    reveal();
  }

  async function giveUp() {
    if (isRevealed) await enter({ words: [""], skipped: [n] });
    else if (await enter({ words: [], slipped: [n] })) reveal();
  }

  // The field keeps the focus, and so a phone its keyboard.
  help.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", ({ key, repeat, isComposing, keyCode }) => {
    if (key === "Escape" && !repeat && !isComposing && keyCode !== IME_KEY_CODE) giveUp();
  });

  const head = h("div", "row", heading(t("rules.review")), done, toMap);
  const field = form("lesson-text review", submit, meaning, shown, input, note, help);
  return {
    el: h("section", "lesson card", head, h("p", "coach", t("review.coach")), field),
    focus: () => input.focus({ preventScroll: true }),
    handle(message) {
      if (message.type !== "go" && message.type !== "entered") return;
      if (message.type === "entered" && message.n > n && !isRevealed) play("good");
      open(message.n);
      done.value = message.n - 1;
    },
  };
}
