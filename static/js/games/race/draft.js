// Turns the text in the race's field into a run's words, score and counts. The server judges by position, so this
// decides which word each character was meant for. The terminal has the same in games/race/draft.py.
import { matches, sharedStart } from "../typing/judge.js";
import { count, Lineup } from "../typing/lineup.js";

/** @import {Run} from "./run.js" */

// How far back the server lets words be replaced and names the wrong ones. It is also the most that `slipped` holds.
export const WORDS_BACK = 50;

const CHINESE = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3001-\u303f\u30a0\u30fb\u30fc\uff01-\uff65]`;
const STARTS_CHINESE = new RegExp(String.raw`^\s*\p{P}*${CHINESE}`, "u");
const ENDS_CHINESE = new RegExp(String.raw`${CHINESE}[\p{M}\p{P}]*\s*$`, "u");

/** The text of a race. Words are counted from 0 here, and from 1 in the protocol. */
export class Course {
  /** How many words lie before the typist's finish line. A handicap puts it inside the text. @type {number | undefined} */
  last;
  /** What is written beside each word, if anything. @type {string[] | undefined} */
  hints;

  /** @param {string[]} words @param {{seconds?: number, lenient?: boolean}} settings */
  constructor(words, { seconds, lenient = false }) {
    this.words = words;
    this.timed = Boolean(seconds);
    this.lenient = lenient;
  }

  /** A word with its indentation and line breaks. Empty past the text's end. @param {number} index */
  laidOut(index) {
    return this.words[this.timed ? index % this.words.length : index] ?? "";
  }

  /**
   * What is typed for a word. Indentation is left out and a line's end is one space. Next to Chinese or Japanese no
   * space is needed, nor at the finish line, past which it is empty. The server has the same in games/race/words.py.
   * @param {number} index
   */
  word(index) {
    const word = this.laidOut(index);
    if (this.last && index >= this.last - 1) return index < this.last ? word.trim() : "";
    if (!/\s$/.test(word)) return word.trimStart();
    const near = (/** @type {number} */ offset) => this.words.at((index + offset) % this.words.length) ?? "";
    // A quotation mark is a word of its own in Chinese, so this looks two words each way.
    const optional = ENDS_CHINESE.test(near(-1) + word) || STARTS_CHINESE.test(near(1) + near(2));
    return word.trim() + (optional ? "" : " ");
  }

  /** Whether it is Space or Enter that ends a word. @param {number} index */
  takesSpace(index) {
    return this.word(index).endsWith(" ");
  }

  /**
   * Whether Space at a word's start skips it: not where a space is optional, nor at the start of a line, where it may
   * be meant as indentation.
   * @param {number} index
   */
  spaceSkips(index) {
    const before = this.words.at((index - 1) % this.words.length);
    if (!this.timed || this.laidOut(index).startsWith(" ") || before?.endsWith("\n")) return false;
    return this.takesSpace(index) && (index === 0 || this.takesSpace(index - 1));
  }

  /** @param {number} from @param {number} count */
  stretch(from, count) {
    return Array.from({ length: count }, (_, offset) => this.word(from + offset));
  }

  /** What a right word scores. @param {number} index */
  worth(index) {
    return [...this.word(index)].length;
  }
}

// How many words Backspace reaches back to a wrong one. The server allows 50.
export const REACH = 30;

// A longer wait for a key is a pause, and says nothing of the fingers.
const PAUSE_MS = 2000;
// The most strokes that an `enter` takes.
const MOST_STROKES = 200;

/** What can still be changed: the word in hand and, in a timed race, all since the first wrong word. */
export class Draft {
  #course;
  #run;
  #lineup;
  /** The last edit, if it was one right key. @type {{key: string, at: number} | undefined} */
  #lastHit;
  /** While the caret waits, what is being typed for a word behind it. */
  behind = "";

  /** @param {Course} course @param {Run} run Kept up to date by `edit`. */
  constructor(course, run) {
    this.#course = course;
    this.#run = run;
    this.#lineup = this.#newLineup();
    this.#lineup.read(run.draft);
    /** What to draw in the word in hand. It outlasts letters that turn out to be an earlier word's, for the caret. */
    this.shown = run.rest;
  }

  #newLineup() {
    const course = this.#course;
    return new Lineup((index) => course.word(index), {
      first: this.#run.settled,
      lenient: course.lenient,
      spaceSkips: (index) => course.spaceSkips(index),
    });
  }

  /** Gives up the word in hand on the way to the finish line, and returns it. The caller must then empty the field. */
  skip() {
    const run = this.#run;
    const index = run.typed.length;
    run.settled = run.typed.push("");
    run.missed.push(index);
    run.skipped.push(index);
    run.draft = run.rest = this.shown = "";
    this.#lastHit = undefined;
    this.#lineup = this.#newLineup();
    return index;
  }

  /**
   * Takes the field's new text. The caller must then take `cut` characters off the field's start.
   * @param {string} text
   * @param {number} [pressedAt] When the key was pressed, unless it came through an input method.
   * @returns {{cut: number, from: number, slipped: number[]}} `from` is the first finished word that changed, and
   *   Infinity if none did. `slipped` has the words in which this edit made a slip.
   */
  edit(text, pressedAt) {
    const [course, run, lineup] = [this.#course, this.#run, this.#lineup];
    const [first, caretBefore, typedOn] = [run.settled, run.typed.length, text.startsWith(run.draft)];
    const added = lineup.read(text);
    count(run, added);
    this.#measure(typedOn ? text.slice(run.draft.length) : "", added, pressedAt);

    const typed = lineup.split();
    const inHand = typed.pop() ?? "";
    const words = typed.map((_, offset) => this.#toJudge(first + offset, [...typed.slice(offset), inHand]));
    const right = words.map((word, offset) => matches(course.word(first + offset), word, course.lenient));
    const outOfReach = course.timed ? Math.max(0, words.length - REACH) : 0;
    const done = Math.min([...right, false].indexOf(false, outOfReach), lineup.word - first);
    // On the way to the finish line, a wrong word stays in hand with all that follows it.
    if (!course.timed) words.length = done;
    const from = this.#replaceWords(words, right);

    run.settled = first + Math.max(done, outOfReach);
    const cut = lineup.settle(run.settled);
    run.draft = text.slice(cut);
    run.rest = course.word(run.typed.length) && (course.timed ? inHand : run.draft).trimStart();
    this.behind = course.timed ? (typed[lineup.word - first] ?? "").trimStart() : "";
    if (!(typedOn && run.typed.length === caretBefore && this.shown.startsWith(run.rest))) this.shown = run.rest;
    const slipped = added.slips.map(({ word }) => Math.min(Math.max(word, first), run.typed.length));
    return { cut, from, slipped: [...new Set(slipped)] };
  }

  /**
   * Notes a key that follows a right one, with its time or as a slip. What follows a slip or an erasure is left out.
   * @param {string} key All that the edit added.
   * @param {import("../typing/lineup.js").Added} added
   * @param {number} [at]
   */
  #measure(key, { hit, slips }, at) {
    const [run, last] = [this.#run, this.#lastHit];
    this.#lastHit = undefined;
    if (at === undefined || !/^[ -~]$/.test(key)) return;
    const isRight = hit && slips.length === 0;
    if (isRight) this.#lastHit = { key, at };
    const wanted = isRight ? key : (slips[0]?.pair?.[0] ?? "");
    if (!last || !/^[ -~]$/.test(wanted)) return;
    const ms = isRight && at - last.at <= PAUSE_MS ? Math.round(at - last.at) : 0;
    run.strokes = [...run.strokes.slice(1 - MOST_STROKES), [run.keys, last.key + wanted, ms, !isRight]];
  }

  /**
   * A word that ran into the next is given the key that came in place of its space, so that it is judged wrong.
   * @param {number} index
   * @param {string[]} typed What was typed for it, and for those after it.
   */
  #toJudge(index, [own, ...later]) {
    const lacksSpace = this.#course.takesSpace(index) && /\S$/.test(own);
    return lacksSpace ? own + ([...later.join("")][0] ?? "") : own;
  }

  /** Replaces the unsettled words, and returns the first that changed. @param {string[]} words @param {boolean[]} right */
  #replaceWords(words, right) {
    const [course, run] = [this.#course, this.#run];
    const old = run.typed.splice(run.settled, Infinity, ...words);
    for (const offset of old.keys()) {
      if (!run.missed.includes(run.settled + offset)) run.score -= course.worth(run.settled + offset);
    }
    run.missed = run.missed.filter((index) => index < run.settled);
    for (const offset of words.keys()) {
      if (right[offset]) run.score += course.worth(run.settled + offset);
      else run.missed.push(run.settled + offset);
    }
    const same = sharedStart(old, words);
    return same < Math.max(old.length, words.length) ? run.settled + same : Infinity;
  }
}
