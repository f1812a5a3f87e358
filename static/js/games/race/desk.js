import { button, h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { announce } from "../../ui/notices.js";
import { IME_KEY_CODE, typingInput } from "../typing/input.js";
import { compare, needsCandidates } from "../typing/judge.js";
import { Draft } from "./draft.js";
import { passageView } from "./passage.js";

/** @import {Course} from "./draft.js" */
/** @import {Run} from "./run.js" */

const LONGEST_DRAFT = 1000;
// This far into a mistake, the typist has not noticed it.
const UNNOTICED = 3;
// After this long without getting further in a word, the typist is offered to skip it.
const STUCK_MS = 5000;
// To an input method Escape means dropping the candidates, and people press it twice to be sure.
const AFTER_COMPOSING_MS = 1000;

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
 * @param {boolean} [options.maySkip] Whether a word that cannot be typed can be given up.
 * @param {() => void} [options.onEscape] What Escape does where no word can be given up.
 * @param {() => boolean} options.open Whether keys count now.
 * @param {(from: number, slipped: number[], composing: boolean) => void} options.changed `from` is the first finished
 *   word that changed, and Infinity if none did.
 */
export function typingDesk({ course, run, label, signal, maySkip = false, onEscape, open, changed }) {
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
  input.el.enterKeyHint = "enter";
  const offer = skipOffer(skip, signal);
  /** @type {Draft} */
  let draft;
  let composedAt = -Infinity;

  function skip() {
    if (!open()) return;
    const index = draft.skip();
    input.set("");
    focus();
    draw("", index);
    say("");
    changed(index, [], false);
    watch();
  }

  /** A stray Escape must not cost the race, so the first only offers to skip. */
  function escaped() {
    if (!offer.el.hidden) skip();
    else if (maySkip && open()) offer.show();
    else onEscape?.();
  }

  /** Keeps the offer to skip in step with the run. Call it when keys begin or cease to count. */
  function watch() {
    if (!maySkip || !open()) return offer.withdraw();
    const { marks } = compare(course.word(run.typed.length), run.rest, course.lenient);
    offer.reached(
      run.typed.length,
      [...marks, "open"].findIndex((mark) => mark !== "right"),
    );
    if (hasTypedOn()) offer.show();
  }

  /** Whether the typist has gone on past a mistake that must be corrected. */
  function hasTypedOn() {
    const word = course.word(run.typed.length);
    const stuck = !course.timed && hasMistake(word, run.rest, course.lenient);
    return stuck && (/\s/.test(run.rest) || run.rest.length >= word.length + UNNOTICED);
  }

  /** @param {string} text @param {string} pending @param {number} [pressedAt] */
  function edited(text, pending, pressedAt) {
    if (!open()) {
      input.set(run.draft);
      return say(input.warning(text));
    }
    const { cut, from, slipped } = draft.edit(text, pressedAt);
    if (cut > 0) input.drop(cut);
    draw(pending, from);
    say(advice());
    changed(from, slipped, pending !== "");
    watch();
  }

  function advice() {
    const word = course.word(run.typed.length);
    const last = run.rest || run.draft.slice(-UNNOTICED);
    if (needsCandidates(word) && /^[a-z]{3,}$/i.test(last)) return t("race.no_input_method");
    return input.warning(last) || (hasTypedOn() ? t("race.correct_it") : "");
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
    // The field has already refused an Enter that is held, or that picks a candidate.
    if (event.key === "Enter" && !event.defaultPrevented) {
      event.preventDefault();
      input.append(" ");
    }
    // A programmer's Tab for the indentation would take the focus away.
    const indents = !run.rest && course.laidOut(run.typed.length).startsWith(" ");
    if (event.key === "Tab" && !event.shiftKey && indents && open()) event.preventDefault();
    if (event.isComposing || event.keyCode === IME_KEY_CODE) composedAt = event.timeStamp;
    if (event.key === "Escape" && !event.repeat && event.timeStamp - composedAt > AFTER_COMPOSING_MS) escaped();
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

  const el = h("div", "desk", passage.el, h("div", "advice", hint, maySkip && offer.el));
  return { el, focus, reset, watch, say, warned: () => hint.textContent !== "" };
}

/** The button that skips a word. It shows when the typist gets no further. @param {() => void} skip @param {AbortSignal} signal */
function skipOffer(skip, signal) {
  const el = button(h("span", {}, t("race.skip"), " ", h("kbd", {}, "Esc")), skip, "small skip-word");
  el.hidden = true;
  // The field keeps the focus, and with it a phone's keyboard.
  el.addEventListener("mousedown", (event) => event.preventDefault());
  let [word, characters, timer] = [-1, 0, 0];

  function show() {
    if (el.hidden) announce(t("race.skip_key"));
    el.hidden = false;
  }
  function withdraw() {
    clearTimeout(timer);
    word = -1;
    if (!el.hidden) el.hidden = true;
  }
  signal.addEventListener("abort", withdraw);

  return {
    el,
    show,
    withdraw,
    /** @param {number} index The word in hand. @param {number} right How many of its first characters are right. */
    reached(index, right) {
      if (index === word && right <= characters) return;
      withdraw();
      [word, characters, timer] = [index, right, setTimeout(show, STUCK_MS)];
    },
  };
}
