// One run: the race's field, with a coach above it and the keyboard below.
import { button, fill, h, heading, setText } from "../../lib/dom.js";
import { t, tOr } from "../../lib/i18n.js";
import { timerBar } from "../../ui/timer.js";
import { Course } from "../race/draft.js";
import { typist } from "../race/typist.js";
import { fingerGuide } from "../typing/fingers.js";
import { characters, compare, needsCandidates } from "../typing/judge.js";
import { facesOf, stepOf } from "./steps.js";

/** @import {Child} from "../../types.js" */
/** @import {Run} from "../race/run.js" */
/** @import {Context, Dealt, Step, View} from "./types.js" */

/** The next character to type, or "Backspace" after a mistake. @param {Course} course @param {Run} run */
export function nextKey(course, { typed, rest }) {
  const word = course.word(typed.length);
  const { marks, overrun } = compare(word.trimEnd(), rest, course.lenient);
  if (overrun || marks.includes("wrong") || /\s$/.test(rest)) return word && "Backspace";
  return characters(word)[[...marks, "open"].indexOf("open")] ?? "";
}

/** What a step asks of the learner, in a sentence or two. @param {Step} step */
const coaching = ({ step, kind, part }) =>
  tOr(`coach.${step}`, tOr(`coach.${kind === "keys" ? part : kind}`, t("coach.new")));

/** What a run outside the course works on. @param {Dealt} dealt @returns {Child[]} */
function aboutText({ text: { focus = [], part }, settings }) {
  if (settings.seconds) return [t("coach.test")];
  if (focus.length > 0) return [t("coach.focus"), ...focus.map((keys) => h("kbd", {}, keys.replaceAll(" ", "␣")))];
  return [part && part[1] > 1 ? t("tutor.part", { part: part[0], count: part[1] }) : t("coach.free")];
}

/**
 * @param {Context} context
 * @param {Dealt} dealt
 * @param {() => void} restart
 * @param {Child} toMap
 * @returns {View}
 */
export function runView(context, dealt, restart, toMap) {
  const { session, signal, now } = context;
  const { text, settings } = dealt;
  const ms = (settings.seconds ?? 0) * 1000;
  const course = new Course(text.words, settings);
  course.hints = text.hints;
  const number = text.step;
  const usesInputMethod = needsCandidates(text.words.join(""));
  // Only a text of somebody's own, or one in Chinese, may hold a word that cannot be typed.
  const maySkip = !course.timed && (usesInputMethod || !["course", "practice"].includes(settings.name));
  const own = typist(context, session, course, draw, { started, onEscape: maySkip ? undefined : restart });
  const guide = fingerGuide(signal, own.focus);
  const timer = course.timed ? timerBar(context) : undefined;
  const done = h("progress", { max: text.words.length, value: 0, "aria-label": t("tutor.done") });
  const name = course.timed ? "tutor.test" : settings.name === "custom" ? "tutor.own" : `rules.${settings.name}`;
  const title = heading(number ? t("tutor.step", { step: number }) : t(name));
  const [keys, coach] = [h("p", "new-keys"), h("p", "coach", ...(number ? [] : aboutText(dealt)))];
  const warning = h("p", { class: "note", role: "alert", hidden: true }, t("tutor.input_method"));
  const again = button(h("span", {}, t("tutor.restart"), !maySkip && h("kbd", {}, "Esc")), restart, "small");

  // The field keeps the focus, and so a phone its keyboard.
  again.addEventListener("mousedown", (event) => event.preventDefault());

  function started() {
    timer?.start({ at: now(), ms_left: ms }, ms);
  }

  function draw() {
    done.value = own.run.typed.length;
    guide.point(nextKey(course, own.run));
  }

  /** The course may arrive after the text. */
  function introduce() {
    const step = stepOf(dealt);
    const taught = dealt.steps.slice(0, number).map(({ keys }) => keys);
    guide.colour(step ? `${taught.join("")} ` : "abcdefghijklmnopqrstuvwxyz ");
    fill(keys, ...(step ? facesOf(step) : []).map((face) => h("b", "cap", face)));
    if (step) setText(coach, coaching(step));
  }

  // A phone's keyboard composes plain words too.
  if (!usesInputMethod && !matchMedia("(pointer: coarse)").matches) {
    own.el.addEventListener("beforeinput", ({ inputType }) => {
      if (inputType.startsWith("insert")) warning.hidden = inputType === "insertText";
    });
  }
  // A beginner leans on a key, and would have a row of it to erase.
  own.el.addEventListener("keydown", (event) => event.repeat && event.key.length === 1 && event.preventDefault());
  guide.el.hidden = usesInputMethod;
  own.el.classList.toggle("hinted", Boolean(text.hints?.some(Boolean)));
  timer?.stop(ms);
  introduce();
  draw();

  const head = h("div", "row", title, keys, timer?.el ?? done, again, toMap);
  return {
    el: h("section", "lesson card", head, coach, h("div", "lesson-text", own.el, warning), guide.el),
    focus: own.focus,
    handle(message) {
      if (message.type === "course") return introduce();
      if (message.type === "go" && (message.ms > 0 || own.run.keys > 0)) timer?.start(message, ms);
      else if (message.type === "paused") timer?.stop(message.ms_left);
      own.handle(message);
    },
  };
}
