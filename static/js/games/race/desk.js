import { h, setText } from "../../dom.js";
import { t } from "../../i18n.js";
import { countEdit, needsCandidates, typingInput } from "../typing/input.js";
import { keysOf } from "../typing/judge.js";
import { beginsWell } from "./course.js";
import { passageView } from "./passage.js";

/** @import {Course} from "./course.js" */
/** @import {Run} from "./run.js" */

// How many words Backspace reaches back to a wrong one. The server allows 50.
const REACH = 30;
const LONGEST_DRAFT = 1000;
// This far into a mistake, the typist has not noticed it.
const UNNOTICED = 3;

/**
 * Where a text is typed: its lines, an unseen field at the caret, and a hint. The field holds what can still be
 * changed, which is the word in hand and, in a timed race, all since the first wrong word.
 * @param {object} options
 * @param {Course} options.course
 * @param {Run} options.run Kept up to date with what is typed.
 * @param {string} options.label
 * @param {AbortSignal} options.signal
 * @param {() => boolean} options.open Whether keys count now.
 * @param {(from: number, slipped: number[]) => void} options.changed `from` is the first finished word that changed,
 *   and Infinity if none did.
 */
export function typingDesk({ course, run, label, signal, open, changed }) {
  const passage = passageView(course, signal);
  const hint = h("p", { class: "hint", role: "status" });
  const say = (/** @type {string} */ text) => setText(hint, text);
  const input = typingInput({
    label,
    longest: LONGEST_DRAFT,
    signal,
    wanted: () => course.stretch(run.settled, run.typed.length - run.settled + 3).join(""),
    changed: edited,
    pasted: () => say(t("field.no_paste")),
  });
  input.el.className = "entry";

  /** @param {string} text @param {string} pending */
  function edited(text, pending) {
    if (!open()) {
      input.set(run.draft);
      return say(input.warning(text));
    }
    const { pieces, rest } = course.align(run.settled, text);
    const before = [...run.typed.slice(run.settled), run.rest];
    const after = [...pieces.map(({ typed }) => typed), rest];
    // Erasing may hand what is left to other words, but it is no typing.
    const slipped = (run.draft.startsWith(text) ? [] : after).flatMap((typed, offset) => {
      const index = run.settled + offset;
      return count(index, before[offset] ?? "", typed, pieces[offset]?.right) ? [index] : [];
    });
    let same = 0;
    while (same < pieces.length && same < before.length - 1 && after[same] === before[same]) same++;
    const from = same < Math.max(before.length, after.length) - 1 ? run.settled + same : Infinity;
    for (const index of before.slice(0, -1).keys()) {
      if (!run.missed.includes(run.settled + index)) run.score -= course.worth(run.settled + index);
    }
    run.missed = run.missed.filter((index) => index < run.settled);
    run.typed.splice(run.settled, Infinity, ...after.slice(0, -1));
    for (const [offset, { right }] of pieces.entries()) {
      if (right) run.score += course.worth(run.settled + offset);
      else run.missed.push(run.settled + offset);
    }

    const firstWrong = [...pieces, { right: false }].findIndex(({ right }) => !right);
    const settled = Math.max(firstWrong, pieces.length - REACH);
    const cut = pieces.length === settled ? text.length - rest.length : (pieces[settled - 1]?.end ?? 0);
    Object.assign(run, { settled: run.settled + settled, rest, draft: text.slice(cut) });
    if (cut > 0) input.drop(cut);
    draw(pending, from);
    say(advice());
    changed(from, slipped);
  }

  /**
   * Adds an edit of one word to the tally, and says whether it was a slip.
   * @param {number} index @param {string} before @param {string} after @param {boolean} [right] If it is finished.
   */
  function count(index, before, after, right) {
    const [word, wrong] = [course.word(index), run.wrong];
    const passedOver = after.trim() === "" && right === false && index >= run.typed.length;
    if (passedOver) Object.assign(run, { keys: run.keys + 1, wrong: wrong + 1 });
    else if (before === after) return false;
    else if (right ?? beginsWell(word, after, course.lenient)) {
      run.keys += Math.max(0, keysOf(after).length - keysOf(before).length);
    } else countEdit(run, word, before, after);
    return run.wrong > wrong;
  }

  function advice() {
    const word = course.word(run.typed.length);
    const last = run.rest || run.draft.slice(-UNNOTICED);
    if (needsCandidates(word) && /^[a-z]{3,}$/i.test(last)) return t("race.no_input_method");
    const stuck = !course.timed && !beginsWell(word, run.rest, course.lenient);
    const unnoticed = stuck && (/\s/.test(run.rest) || run.rest.length >= word.length + UNNOTICED);
    return input.warning(last) || (unnoticed ? t("race.correct_it") : "");
  }

  function draw(pending = "", from = 0) {
    passage.show(run.typed.length, run.rest, { pending, from, wrong: (index) => run.missed.includes(index) });
  }

  input.el.addEventListener("keydown", (event) => {
    // The caret is always at the end, where it is drawn.
    if (!event.isComposing && /^(Arrow|Home|Page)/.test(event.key)) event.preventDefault();
    // A thumb that rests on the bar would pass over word after word.
    if (event.key === " " && event.repeat) event.preventDefault();
  });
  input.el.addEventListener("beforeinput", (event) => {
    if (event.inputType.startsWith("history")) event.preventDefault();
    if (event.inputType !== "deleteWordBackward" || needsCandidates(run.draft)) return;
    // The browser's idea of a word would stop at an apostrophe.
    event.preventDefault();
    input.el.value = run.draft.replace(/\S*\s*$/, "");
    input.read();
  });
  const focus = () => input.el.focus({ preventScroll: true });
  // A phone opens its keyboard only for a tap.
  passage.el.addEventListener("click", focus);
  passage.caret.append(input.el);
  passage.el.append(h("p", { class: "unfocused", "aria-hidden": "true" }, t("race.unfocused")));

  /** Shows the run as it now stands. */
  function reset() {
    input.set(run.draft);
    draw();
  }
  reset();

  return { el: h("div", "desk", passage.el, hint), focus, reset, say, warned: () => hint.textContent !== "" };
}
