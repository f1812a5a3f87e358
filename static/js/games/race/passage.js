import { fill, h, setText } from "../../lib/dom.js";
import { characters, compare, needsCandidates, onItsWay } from "../typing/judge.js";

/** @import {Course} from "./draft.js" */
/** @import {Context, Racer, Stride} from "./types.js" */

// Only the words around the caret are on the page, so a keystroke costs the same in a text of any length.
const BEHIND = 45;
const [LEAST_AHEAD, AHEAD] = [125, 170];
// A cluster of Thai is narrower than any other word, so more of them fill the rows.
const NARROW = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;
const MORE_IF_NARROW = 40;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const ECHOED = 12;

/**
 * A few lines of the text, and the caret. The text never moves but to scroll: what is typed amiss is shown above it.
 * @param {Course} course
 * @param {AbortSignal} signal
 */
export function passageView(course, signal) {
  const opening = course.stretch(0, 40).join("");
  const backwards = RIGHT_TO_LEFT.test(opening.match(/\p{L}/u)?.[0] ?? "");
  const extra = NARROW.test(opening) ? MORE_IF_NARROW : 0;
  const lines = h("p", { class: "lines", translate: "no", dir: backwards ? "rtl" : "ltr" });
  const echo = h("bdi", { class: "echo", "aria-hidden": "true", translate: "no", hidden: true });
  const caret = h("div", "caret", echo);
  const el = h("div", "passage", h("div", "window", lines), caret);
  el.classList.toggle("wide", needsCandidates(opening));
  el.classList.toggle("joined", backwards);
  /** The first word on the page, and the lines that were taken off before it. */
  let [first, linesGone] = [0, 0];
  let [current, column, drawnLast] = [0, 0, course.last];
  /** @type {(index: number) => boolean} */
  let isWrong = () => false;

  const wordAt = (/** @type {number} */ index) =>
    /** @type {HTMLElement | undefined} */ (lines.children[index - first]);
  const lineHeight = () => Number.parseFloat(getComputedStyle(lines).lineHeight);

  /** @param {number} index */
  function paint(index) {
    const word = wordAt(index);
    if (!word) return;
    const state = index >= current ? "" : isWrong(index) ? "wrong" : "right";
    if (word.className !== state) word.className = state;
    const { last = Infinity } = course;
    word.toggleAttribute("data-last", index === last - 1);
    word.toggleAttribute("inert", index >= last);
    if (word.firstElementChild) word.textContent = course.laidOut(index).trimStart();
  }

  /** Indentation is padding, so that it is never marked, and gives way on a narrow screen. @param {number} index */
  function newWord(index) {
    const text = course.laidOut(index);
    const word = h("span", {}, text.trimStart());
    const indentation = text.length - text.trimStart().length;
    if (indentation > 0) word.style.paddingInlineStart = `min(${indentation}ch, 50%)`;
    const hint = course.hints?.[index];
    if (hint) {
      word.dataset.hint = hint;
      // A Chinese character is as wide as two letters.
      word.style.setProperty("--hint-length", String(hint.replace(/\p{sc=Han}/gu, "..").length));
    }
    return word;
  }

  function restock() {
    if (current < first || current > first + lines.children.length) {
      [first, linesGone] = [Math.max(0, current - BEHIND), 0];
      fill(lines);
    }
    const end = first + lines.children.length;
    if (end > current + LEAST_AHEAD + extra || !course.laidOut(end)) return;
    // Whole lines go, or the rest would wrap anew.
    const top = (/** @type {number} */ index) => wordAt(index)?.offsetTop ?? 0;
    const line = (/** @type {number} */ index) => Math.round((top(index) - top(first)) / lineHeight());
    let keep = Math.max(first, Math.min(end - 1, current - BEHIND));
    while (keep > first && line(keep - 1) === line(keep)) keep--;
    if (keep > first) linesGone += line(keep);
    for (; first < keep; first++) lines.firstElementChild?.remove();
    for (let index = end; index < current + AHEAD + extra && course.laidOut(index); index++) {
      lines.append(newWord(index));
      paint(index);
    }
    lines.style.setProperty("--gone", String(linesGone));
  }

  /** Scrolls the caret's line to the second row, and sets the caret there. */
  function place() {
    const word = (course.word(current) && wordAt(current)) || wordAt(current - 1);
    if (!word || !el.isConnected) return;
    const past = !word.children[column];
    const cell = word.children[column] ?? word.lastElementChild ?? word;
    const [box, frame, height] = [cell.getBoundingClientRect(), lines.getBoundingClientRect(), lineHeight()];
    const line = Math.floor((box.top + box.height / 2 - frame.top) / height);
    const rows = Math.round(el.clientHeight / height);
    const scrolled = Math.max(0, Math.min(rows > 2 ? line - 1 : line, Math.round(frame.height / height) - rows));
    const text = cell.textContent ?? "";
    const rightToLeft = /[\p{L}\p{N}]/u.test(text) ? RIGHT_TO_LEFT.test(text) && !/\p{N}/u.test(text) : backwards;
    const x = Math.min(frame.width, Math.max(0, (rightToLeft === past ? box.left : box.right) - frame.left));
    lines.style.translate = `0 ${-scrolled * height}px`;
    // Within a line it glides; to another line it would fly across the text.
    caret.classList.toggle("gliding", caret.dataset.line === String(line));
    caret.dataset.line = String(line);
    caret.style.translate = `${x}px ${(line - scrolled) * height}px`;
    echo.style.translate = `${(-100 * x) / frame.width}%`;
  }

  const resized = new ResizeObserver(place);
  resized.observe(el);
  signal.addEventListener("abort", () => resized.disconnect());
  restock();

  return {
    el,
    caret,
    /**
     * @param {number} index The word in hand.
     * @param {string} typed What it has so far.
     * @param {{pending?: string, wrong?: (index: number) => boolean, from?: number}} [more] Words from `from` on may
     *   have changed.
     */
    show(index, typed, { pending = "", wrong = isWrong, from = index } = {}) {
      const [low, high] = [Math.min(from, current, index), Math.max(current, index)];
      [current, isWrong] = [index, wrong];
      if (drawnLast !== course.last) for (const offset of [...lines.children].keys()) paint(first + offset);
      drawnLast = course.last;
      restock();
      for (let at = Math.max(first, low); at <= high; at++) paint(at);
      const [wanted, got] = [characters(course.word(index)), characters(typed)];
      const { marks, overrun } = compare(course.word(index), typed, course.lenient);
      // A whole word is right, but its space is still to come.
      if (/\s/.test(wanted.at(-1) ?? "") && marks.at(-1) === "right" && !/\s$/.test(typed))
        marks[marks.length - 1] = "open";
      if (overrun) marks[marks.length - 1] = "wrong";
      const cells = wanted.map((char, at) => {
        const unfinished = marks[at] === "wrong" && !overrun && !/\s/.test(typed) && got[at] && onItsWay(got[at], char);
        return h("span", unfinished ? "unfinished" : marks[at], char);
      });
      const word = wordAt(index);
      const text = course.laidOut(index).trimStart();
      // A line's end has a cell like any space, and its breaks come after that.
      const endsLine = course.takesSpace(index) && text.endsWith("\n");
      const after = text.slice(endsLine ? text.indexOf("\n") : course.word(index).length);
      if (word && wanted.length > 0) fill(word, ...cells, after).className = "current";
      column = [...marks, "open"].indexOf("open");
      const astray = cells.some((cell) => cell.className === "wrong");
      setText(
        echo,
        characters((astray ? typed : "") + pending)
          .slice(-ECHOED)
          .join(""),
      );
      echo.hidden = !astray && !pending;
      el.classList.toggle("astray", astray);
      el.classList.toggle("line-end", endsLine);
      place();
    },
  };
}

/**
 * The text as someone else types it. Only whole words are known, so the word in hand fills evenly: in a replay up to
 * its next step, and live at the racer's pace so far.
 * @param {Course} course
 * @param {Context} context
 */
export function watchedText(course, { session, signal }) {
  const passage = passageView(course, signal);
  /** @type {Stride | undefined} */
  let stride;
  let shown = "";
  return {
    el: passage.el,
    /** @param {Stride} next */
    expect(next) {
      stride = next;
    },
    /** @param {Racer} racer @param {number | undefined} last @param {number} elapsed */
    draw({ n, score, ms, reason, wrong = [] }, last, elapsed) {
      course.last = last;
      const word = [...course.word(n - 1)];
      const replayed = stride && stride.n > n ? word.length / Math.max(1, stride.ms - ms) : 0;
      const perMs = reason ? 0 : session ? score / Math.max(1, ms) : replayed;
      const typed = word.slice(0, Math.max(0, Math.min(word.length - 1, (elapsed - ms) * perMs))).join("");
      const where = [n, typed, wrong, last].join(" ");
      if (where !== shown) passage.show(n - 1, typed, { from: 0, wrong: (index) => wrong.includes(index + 1) });
      shown = where;
    },
  };
}
