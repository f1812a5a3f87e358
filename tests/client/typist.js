// A typist at the race's field, with no page around it.
import { Course, Draft } from "../../static/js/games/race/draft.js";
import { newRun } from "../../static/js/games/race/run.js";
import "./equivalents.js";

export const BACKSPACE = "⌫";
export const SKIP = "⎋";
export const TIMED = { seconds: 60 };

/** Cuts a text as the server does, for the scripts that these tests use. */
export const cut = (text) =>
  text.match(/ *(?:[\p{sc=Han}，。、！？：；]|[เ-ไ]?\p{sc=Thai}[\p{M}ะาำ]*|[^\p{sc=Han}，。、！？：； \n]+) *\n*/gu);

export class Typist {
  run = newRun("");
  /** The words as the server has them, if it is sent those that `edit` says have changed. */
  sent = [];
  slipped = new Set();
  /** The caret's word and its column in that word, after each edit. */
  carets = [];

  constructor(text, settings = {}) {
    this.course = new Course(Array.isArray(text) ? text : cut(text), settings);
    this.draft = new Draft(this.course, this.run);
  }

  edit(text) {
    const { from, slipped } = this.draft.edit(text);
    this.sent.splice(from, Infinity, ...this.run.typed.slice(from));
    for (const index of slipped) this.slipped.add(index);
    this.carets.push([this.run.typed.length, this.draft.shown.length]);
    return this;
  }

  /** Adds a phrase in one edit, as an input method does. */
  commit(phrase) {
    return this.edit(this.run.draft + phrase);
  }

  /** Presses the keys one by one. */
  type(keys) {
    for (const key of keys) {
      if (key === BACKSPACE) this.edit([...this.run.draft].slice(0, -1).join(""));
      else if (key === SKIP) this.sent[this.draft.skip()] = "";
      // The page takes Enter for Space.
      else this.commit(key === "\n" ? " " : key);
    }
    return this;
  }

  /** A sign for each finished word, + if it is right and - if not, and then the word in hand. */
  get marks() {
    const { typed, missed, rest } = this.run;
    return typed.map((_, index) => (missed.includes(index) ? "-" : "+")).join("") + rest;
  }
}
