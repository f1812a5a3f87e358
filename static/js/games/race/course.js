// The text of a race, and how what was typed lines up with its words. The server judges by position, so this decides
// which word each character was meant for.
import { needsCandidates } from "../typing/input.js";
import { characters, compare, matches } from "../typing/judge.js";

// How far ahead the end of a phrase is looked for, in words.
const LONGEST_PHRASE = 40;
const STOP = /[\s\p{P}]/u;

/** @typedef {{typed: string, right: boolean, end: number}} Piece One word's share of the text, which ends at `end`. */

/** Whether nothing is wrong with a word so far. @param {string} word @param {string} typed @param {boolean} lenient */
export function beginsWell(word, typed, lenient) {
  if (word.startsWith(typed)) return true;
  const { marks, overrun } = compare(word, typed, lenient);
  return !overrun && !marks.includes("wrong");
}

/** Whether it is Space that ends a word. @param {string} word */
const takesSpace = (word) => /\s$/.test(word) && !needsCandidates(word);

/** Words are counted from 0 here, and from 1 in the protocol. */
export class Course {
  /** @param {string[]} words @param {{seconds?: number, lenient?: boolean}} settings */
  constructor(words, { seconds, lenient = false }) {
    this.words = words;
    this.timed = Boolean(seconds);
    this.lenient = lenient;
  }

  /** Empty past the finish line. @param {number} index */
  word(index) {
    return this.words[this.timed ? index % this.words.length : index] ?? "";
  }

  /** @param {number} from @param {number} count */
  stretch(from, count) {
    return Array.from({ length: count }, (_, offset) => this.word(from + offset));
  }

  /** What a right word scores. @param {number} index */
  worth(index) {
    return [...this.word(index)].length;
  }

  /**
   * Cuts a text that was typed from word `first` on into finished words and the one in hand.
   * @param {number} first
   * @param {string} text
   */
  align(first, text) {
    /** @type {Piece[]} */
    const pieces = [];
    let end = 0;
    for (let index = first; this.word(index); index++) {
      const left = text.slice(end);
      const rest = this.#passesOver(index, left) ? left : this.#trimmed(index, left);
      const length = rest ? this.#take(index, rest) : undefined;
      if (length === undefined) return { pieces, rest };
      const typed = rest.slice(0, length);
      end = text.length - rest.length + length - this.#runOn(index, typed);
      pieces.push({ typed, right: matches(this.word(index), typed, this.lenient), end });
    }
    return { pieces, rest: "" };
  }

  /** Whether a text begins with a space that moves on from this word. @param {number} index @param {string} text */
  #passesOver(index, text) {
    if (!this.timed || !/^\s/.test(text)) return false;
    if (!takesSpace(this.word(index))) return this.#withinSpacedWord(index);
    if (index > 0 && !takesSpace(this.word(index - 1))) return false;
    // If the word is begun after all, the space was a doubled one.
    const [key] = text.trimStart();
    return !key || !beginsWell(this.word(index), key, this.lenient);
  }

  /** Less what the word before left over, as `……` is whole after three dots of six. @param {number} index @param {string} text */
  #trimmed(index, text) {
    const spare = index > 0 && /[…⋯—]$/.test(this.word(index - 1)) && !STOP.test(this.word(index)[0]);
    return text.replace(spare ? /^[.-]*\s*/ : /^\s*/, "");
  }

  /** How much of a word's text is the next word, typed without the space between. @param {number} index @param {string} typed */
  #runOn(index, typed) {
    const [word, next] = this.stretch(index, 2);
    const joined = takesSpace(word) && typed.startsWith(word.trimEnd()) && typed.slice(word.length - 1).endsWith(next);
    return this.timed && joined ? next.length : 0;
  }

  /** How much of a text belongs to a word; undefined while it is in hand. @param {number} index @param {string} text */
  #take(index, text) {
    const word = this.word(index);
    const fits = (/** @type {number} */ length) => matches(word, text.slice(0, length), this.lenient);
    if (takesSpace(word)) {
      const length = text.search(/\s/) + 1;
      return length > 0 && (this.timed || fits(length)) ? length : undefined;
    }
    // A mark may take more keys than it has characters, as `…` does.
    const longest = Math.min(`${text} `.search(/\s/), 3 * word.length);
    for (let length = longest; length > 0; length--) if (fits(length)) return length;
    if (!this.timed || beginsWell(word, text, this.lenient)) return undefined;

    const stop = text.search(STOP);
    if (this.#endsPhrase(index)) {
      // The mark itself was dropped. Otherwise all that is extra stays in it.
      if (matches(this.word(index + 1), text[0], this.lenient) && !/\p{L}/u.test(word)) return 0;
      return stop < 0 ? undefined : stop + 1;
    }
    // A mark that comes early passes over the rest of its phrase.
    if (stop === 0 && this.#phraseEnd(index)) return 0;
    const [wanted, typed] = [characters(word).length, characters(stop > 0 ? text.slice(0, stop) : text)];
    return typed.length >= wanted || stop > 0 ? typed.slice(0, wanted).join("").length : undefined;
  }

  /** @param {number} index */
  #endsPhrase(index) {
    return STOP.test(this.word(index).slice(-1));
  }

  /** The word that ends the phrase. @param {number} index */
  #phraseEnd(index) {
    return this.stretch(index, LONGEST_PHRASE).find((word) => STOP.test(word.slice(-1)));
  }

  /** @param {number} index */
  #withinSpacedWord(index) {
    return index > 0 && !this.#endsPhrase(index - 1) && /\s$/.test(this.#phraseEnd(index) ?? "");
  }
}
