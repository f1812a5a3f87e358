// Lines typed text up with the words of a text, and finds its slips. There is one rule: of all the ways to read what
// was typed, believe the one with the fewest slips, and count a key as a slip if it raises that number. This is the
// edit distance, kept up key by key. The terminal has the same in games/typing/lineup.py, and a test compares the two.
import { keysOf, needsCandidates, onItsWay, sameKey, sharedStart, spellingsOf } from "./judge.js";

// How many keys a typist may leave out, and still be found further on.
const LONGEST_GAP = 12;

/** @typedef {{word: number, steps?: Step[], ahead?: [Step, number][]}} Place The lists are made when first needed. */
/** @typedef {{key: string, word: number, to: Place}} Step */

/**
 * A text as the places where a typist can be in it, joined by the keys that lead from one to the next. It branches
 * where a mark can be typed in several ways. The terminal has the same in games/typing/places.py.
 */
class Places {
  /** @type {Map<number, Place>} */
  #starts = new Map();

  /** @param {(index: number) => string} wordAt Empty past the end of the text. @param {boolean} lenient */
  constructor(wordAt, lenient) {
    this.wordAt = wordAt;
    this.lenient = lenient;
  }

  /** @param {number} word */
  startOf(word) {
    const place = this.#starts.get(word) ?? { word };
    this.#starts.set(word, place);
    return place;
  }

  /** The keys that are right at a place. The end of the text has none. @param {Place} place @returns {Step[]} */
  stepsFrom(place) {
    place.steps ??= this.#spell(place.word);
    return place.steps;
  }

  /** The steps that come soon after those, each with the number of keys before it. @param {Place} place */
  stepsAhead(place) {
    if (place.ahead) return place.ahead;
    place.ahead = [];
    let steps = this.stepsFrom(place);
    for (let gap = 1; gap <= LONGEST_GAP; gap++) {
      steps = [...new Set(steps.flatMap(({ to }) => this.stepsFrom(to)))];
      for (const step of steps) place.ahead.push([step, gap]);
    }
    return place.ahead;
  }

  /** Where Space leads: past the next space, or else to the end of the word. @param {Place} place */
  afterSpace(place) {
    let [step] = this.stepsFrom(place);
    while (step && step.key !== " " && step.to.word === place.word) [step] = this.stepsFrom(step.to);
    return step?.to ?? place;
  }

  /** Builds a word's places from its end, and returns the steps from its start. @param {number} word */
  #spell(word) {
    const text = this.wordAt(word);
    if (!text) return [];
    const spellings = spellingsOf(text, this.lenient);
    const stretches = spellings.filter(([keys]) => keys.length > 0);
    let end = this.startOf(word + 1);
    // A word that has only characters which lenient judging drops is typed with one of those.
    if (stretches.length === 0) return [{ key: "", word, to: end }];
    for (const ways of stretches.reverse()) {
      // The shortest way comes first, so that a word is finished as soon as it is right.
      ways.sort((one, other) => one.length - other.length);
      const steps = ways.map(([first, ...others]) => {
        const to = others.reduceRight((to, key) => ({ word, steps: [{ key, word, to }] }), end);
        return { key: first, word, to };
      });
      end = { word, steps };
    }
    return this.stepsFrom(end);
  }
}

// A reading is given up once it has this many slips more than the best, or is no longer among the best few.
const [MOST_SLIPS_BEHIND, READINGS_KEPT] = [6, 40];
// What one press or one choice of a candidate adds: a character with its accents, or a mark that comes doubled.
const CHARACTER = /……|——|.(?:[\u0300-\u036f]|[\u3099\u309a]|[ﾞﾟ])*/gsu;

/**
 * One way to read what has been typed.
 * @typedef {object} Reading
 * @property {Place} place Where it leaves the typist.
 * @property {number} slips
 * @property {number} bare Letters that still lack their accents. They become slips at the next space.
 * @property {number} word The word that the last character was meant for.
 * @property {[string, string]} [mistaken] The wanted key and the typed one, if it takes the last key for a wrong one.
 * @property {Reading} [before] The reading of all but the last character.
 */

/** @typedef {{readings: Reading[], caret: number}} Row What is known after a character. The best reading is first. */
/** @typedef {{word: number, pair?: string[]}} Slip `pair` is the wanted key and the typed one, where that is clear. */
/** @typedef {{keys: number, slips: Slip[], hit?: boolean}} Added `hit`: the last key was the one that was due. */

export class Lineup {
  /** @type {string[]} */
  #characters = [];
  /** One row for the start, and one for each character. @type {Row[]} */
  #rows;
  #places;
  #spaceSkips;

  /**
   * @param {(index: number) => string} wordAt Empty past the end of the text.
   * @param {{first?: number, lenient?: boolean, spaceSkips?: (index: number) => boolean}} options Typing begins at word
   *   `first`. `spaceSkips` says whether Space at a word's start skips it.
   */
  constructor(wordAt, { first = 0, lenient = false, spaceSkips = () => false }) {
    this.#places = new Places(wordAt, lenient);
    this.#spaceSkips = spaceSkips;
    this.#rows = [{ readings: [{ place: this.#places.startOf(first), slips: 0, bare: 0, word: first }], caret: first }];
    this.first = first;
  }

  get #last() {
    return this.#rows[this.#rows.length - 1];
  }

  /** The word that the typist is believed to be in. */
  get word() {
    return Math.max(this.first, this.#last.readings[0].place.word);
  }

  /** The furthest that `word` has been. If the typist turns out to be behind it, the caret waits there. */
  get caret() {
    return Math.max(this.first, this.#last.caret);
  }

  /** Takes all that stands typed from word `first` on, and says what is new in it. @param {string} text */
  read(text) {
    const [old, characters] = [this.#characters, text.match(CHARACTER) ?? []];
    const start = sharedStart(old, characters);
    const end = characters.length - sharedStart(old.slice(start).reverse(), characters.slice(start).reverse());
    this.#characters = characters;
    this.#rows.length = start + 1;
    /** @type {Added} */
    const added = { keys: end - start, slips: [] };
    for (let at = start; at < characters.length; at++) {
      const keys = keysOf(characters[at], this.#places.lenient);
      const [before] = this.#last.readings;
      this.#rows.push(this.#nextRow(keys.length > 0 ? keys : [""]));
      if (at < end && this.#last.readings[0].slips > before.slips) added.slips.push(this.#slip(before, keys[0]));
      added.hit = this.#places.stepsFrom(before.place).some(({ key }) => sameKey(keys[0] ?? "", key));
    }
    return added;
  }

  /** What was typed for each word from `first` to the caret's. */
  split() {
    const typed = Array.from({ length: this.caret - this.first + 1 }, () => "");
    for (const [at, word] of this.#meantFor().entries()) {
      if (word >= this.first) typed[word - this.first] += this.#characters[at];
    }
    return typed;
  }

  /** Makes a later word the first, and returns the length of the text that goes with that. @param {number} first */
  settle(first) {
    const count = this.#meantFor().filter((word) => word < first).length;
    this.first = first;
    this.#rows.splice(0, count);
    return this.#characters.splice(0, count).join("").length;
  }

  /** The word of each character, by the best reading. */
  #meantFor() {
    const words = [];
    /** @type {Reading | undefined} */
    let reading = this.#last.readings[0];
    for (; reading && words.length < this.#characters.length; reading = reading.before) words.push(reading.word);
    return words.reverse();
  }

  /** @param {Reading} before @param {string} key @returns {Slip} */
  #slip(before, key) {
    const { place } = before;
    const wanted = this.#places.stepsFrom(place)[0]?.key;
    // A skip is meant, a wrong candidate is no fault of the fingers, and in a run of slips only the first is clear.
    const skipped = key === " " && place === this.#places.startOf(place.word);
    const follows = before.slips > (before.before?.slips ?? 0);
    const clear = wanted && !sameKey(key, wanted) && !skipped && !follows && !needsCandidates(wanted + key);
    return { word: place.word, pair: clear ? [wanted, key] : undefined };
  }

  /** @param {string[]} keys Those of one character. @returns {Row} */
  #nextRow(keys) {
    const { readings, caret } = this.#last;
    /** @type {Reading[]} */
    let next = readings.map((before) => ({ ...before, before }));
    // A typist whom the caret waits for may look up and go on from there, which is no slip.
    const [best] = next;
    if (best.place.word < caret) next.push({ ...best, place: this.#places.startOf(caret) });
    for (const key of keys) next = bestOf(next.flatMap((reading) => this.#readKey(reading, key)));
    return { readings: next, caret: Math.max(caret, next[0].place.word) };
  }

  /** Whether judging overlooks a key, as it does a space before a word. @param {Place} place @param {string} key */
  #isIgnored(place, key) {
    const { word } = place;
    if (key !== " ") return key === "";
    return place === this.#places.startOf(word) && !this.#spaceSkips(word);
  }

  /** All the ways to read one more key, the likeliest first. @param {Reading} reading @param {string} key */
  #readKey(reading, key) {
    const { place, mistaken, before } = reading;
    const [slips, bare] = key === " " ? [reading.slips + reading.bare, 0] : [reading.slips, reading.bare];
    /** @type {Reading[]} */
    const found = [];
    /** @param {Omit<Step, "key">} step @param {number} cost @param {Partial<Reading>} [more] */
    const add = ({ to, word }, cost, more) =>
      found.push({ place: to, slips: slips + cost, bare, word, before, ...more });

    const steps = this.#places.stepsFrom(place);
    for (const step of steps) {
      const endsSwap = mistaken && sameKey(key, mistaken[0]) && sameKey(mistaken[1], step.key);
      if (sameKey(key, step.key) || endsSwap) add(step, 0);
      else if (key && !needsCandidates(key) && onItsWay(key, step.key)) add(step, 0, { bare: bare + 1 });
    }
    if (this.#isIgnored(place, key)) add({ to: place, word: place.word }, 0);
    // Space ends the word, however much of it is missing.
    if (key === " ") add({ to: this.#places.afterSpace(place), word: place.word }, 1);
    // A wrong key, or one too many. Where a space is due the second is likelier, and leaves the caret in the word.
    const tooMany = () => add({ to: place, word: place.word }, 1);
    if (steps[0]?.key === " ") tooMany();
    for (const step of steps) add(step, 1, { mistaken: [step.key, key] });
    if (steps[0]?.key !== " ") tooMany();
    // The right key, after some that were left out. Several are two slips, so it takes three right keys to believe it.
    for (const [step, gap] of this.#places.stepsAhead(place)) if (sameKey(key, step.key)) add(step, Math.min(gap, 2));
    return found;
  }
}

/** The best reading for each place, the fewest slips first. Equals keep their order. @param {Reading[]} readings */
function bestOf(readings) {
  /** @type {Map<Place, Reading>} */
  const best = new Map();
  for (const reading of readings.sort((one, other) => one.slips - other.slips)) {
    if (best.size === READINGS_KEPT || reading.slips > readings[0].slips + MOST_SLIPS_BEHIND) break;
    if (!best.has(reading.place)) best.set(reading.place, reading);
  }
  return [...best.values()];
}

/**
 * A run's count of keys and slips.
 * @typedef {object} Tally
 * @property {number} keys Characters entered, including those since erased.
 * @property {number} wrong How many of them were slips.
 */

/** @param {Tally} tally @param {Added} added */
export function count(tally, { keys, slips }) {
  tally.keys += keys;
  tally.wrong += slips.length;
}

/** Kept from key to key, so that a long answer is not read again for each. */
let open = { prompt: "", lenient: false, lineup: new Lineup(() => "", {}) };

/**
 * Counts an edit of the answer to a prompt, which is judged whole and so is lined up as one word.
 * @param {Tally & {slips: string[][]}} tally `slips` has pairs of the wanted key and the one that was hit.
 * @param {string} prompt
 * @param {string} from The committed text before the edit.
 * @param {string} to
 * @param {boolean} lenient
 */
export function countAnswer(tally, prompt, from, to, lenient) {
  if (prompt !== open.prompt || lenient !== open.lenient) {
    open = { prompt, lenient, lineup: new Lineup((index) => (index === 0 ? prompt : ""), { lenient }) };
  }
  open.lineup.read(from);
  const added = open.lineup.read(to);
  count(tally, added);
  for (const { pair } of added.slips) if (pair) tally.slips.push(pair);
}

/** Whole per cent, rounded down so that 100 means no slip; undefined when nothing was typed. @param {Tally} tally */
export const accuracy = ({ keys, wrong }) =>
  keys > 0 ? Math.max(0, Math.floor((100 * (keys - wrong)) / keys)) : undefined;
