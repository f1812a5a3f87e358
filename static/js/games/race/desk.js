import { h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { typingInput } from "../typing/input.js";
import { compare, needsCandidates } from "../typing/judge.js";
import { Draft } from "./draft.js";
import { passageView } from "./passage.js";

/** @import {Course} from "./draft.js" */
/** @import {Run} from "./run.js" */

const LONGEST_DRAFT = 1000;
// This far into a mistake, the typist has not noticed it.
const UNNOTICED = 3;

/** @param {string} word @param {string} typed @param {boolean} lenient */
function hasMistake(word, typed, lenient) {
  const { marks, overrun } = compare(word, typed, lenient);
  return overrun || marks.includes("wrong");
}

/**
 * Where a text is typed: its lines, an unseen field at the caret, and a hint. The field holds what can still be
 * changed, which is the word in hand and, in a timed race, all since the first wrong word.
 * @param {object} options
 * @param {Course} options.course
 * @param {Run} options.run Kept up to date with what is typed.
 * @param {string} options.label
 * @param {AbortSignal} options.signal
 * @param {() => boolean} options.open Whether keys count now.
 * @param {(from: number, slipped: number[], composing: boolean) => void} options.changed `from` is the first finished
 *   word that changed, and Infinity if none did.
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
  /** @type {Draft} */
  let draft;

  /** @param {string} text @param {string} pending */
  function edited(text, pending) {
    if (!open()) {
      input.set(run.draft);
      return say(input.warning(text));
    }
    const { cut, from, slipped } = draft.edit(text);
    if (cut > 0) input.drop(cut);
    draw(pending, from);
    say(advice());
    changed(from, slipped, pending !== "");
  }

  function advice() {
    const word = course.word(run.typed.length);
    const last = run.rest || run.draft.slice(-UNNOTICED);
    if (needsCandidates(word) && /^[a-z]{3,}$/i.test(last)) return t("race.no_input_method");
    const stuck = !course.timed && hasMistake(word, run.rest, course.lenient);
    const unnoticed = stuck && (/\s/.test(run.rest) || run.rest.length >= word.length + UNNOTICED);
    return input.warning(last) || (unnoticed ? t("race.correct_it") : "");
  }

  function draw(pending = "", from = 0) {
    const wrong = (/** @type {number} */ index) => run.missed.includes(index);
    passage.show(run.typed.length, draft.shown, { pending: draft.behind + pending, from, wrong });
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

  /** Takes up the run as it now stands. Call it after changing the run's words from outside. */
  function reset() {
    draft = new Draft(course, run);
    input.set(run.draft);
    draw();
  }
  reset();

  return { el: h("div", "desk", passage.el, hint), focus, reset, say, warned: () => hint.textContent !== "" };
}
