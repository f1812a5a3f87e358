import { h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { announce } from "../../ui/notices.js";
import { everyFrame } from "../../ui/timer.js";
import { sharedStart } from "../typing/judge.js";
import { typingDesk } from "./desk.js";
import { REACH } from "./draft.js";
import { outbox } from "./outbox.js";
import { keepRace, loadRun, newRun, saveRun } from "./run.js";

/** @import {Session} from "../../types.js" */
/** @import {Course} from "./draft.js" */
/** @import {Context, Message, StoredRun} from "./types.js" */

/**
 * The player's own part in a race. No keystroke waits for the server, which hears of each word afterwards.
 * @param {Context} context
 * @param {Session} session
 * @param {Course} course
 * @param {(n: number, score: number, finished: boolean) => void} advanced
 * @param {{onEscape?: () => void, started?: () => void}} [options] With `onEscape`, no word can be skipped. With
 *   `started`, the clock waits for the first key, which calls it, and no pause is warned of.
 */
export function typist({ room, me, now, signal }, session, course, advanced, { onEscape, started } = {}) {
  const run = loadRun(room.match ?? "");
  const out = outbox(session, run, signal);
  const limits = finishLimits(now);
  const notice = h("p", { class: "note", id: "race-notice", hidden: true });
  let [running, paused, deadline, keys] = [false, false, 0, run.keys];
  /** The time that the first key will start, while the clock waits for one. @type {number | undefined} */
  let waitingMs;
  const finished = () => !course.word(run.typed.length);
  const report = () => advanced(run.typed.length + 1, run.score, finished());
  const desk = typingDesk({
    course,
    run,
    label: t("race.field"),
    signal,
    maySkip: !course.timed && !onEscape,
    onEscape,
    open: () => running && !finished() && !(course.timed && now() > deadline),
    changed(from, slipped, composing) {
      if (run.keys > keys || from < Infinity || composing) limits.keyPressed();
      keys = run.keys;
      run.earned = run.score + sharedStart([...course.word(run.typed.length).trimEnd()], [...run.rest]);
      const isFirst = waitingMs !== undefined && (run.keys > 0 || composing);
      if (isFirst) startClock();
      // The server's clock starts when it hears of this, so it goes at once.
      out.changed(isFirst ? 0 : from, slipped, composing);
      report();
    },
  });

  function startClock() {
    [deadline, waitingMs] = [now() + (waitingMs ?? 0), undefined];
    if (course.timed) out.endAt(deadline);
    started?.();
  }

  /** A word that ran into the next is not kept as it was typed. @param {number} index @param {string} typed */
  const isRetypable = (index, typed) => typed !== "" && (!course.takesSpace(index) || /\s$/.test(typed));

  /** Goes on from where the server has the run, after an outage or another tab's typing. @param {StoredRun} stored */
  function adopt({ n, score, keys, slips, wrong, rest = 0, outages }) {
    const missed = wrong.map((number) => number - 1);
    // The server knows which words are wrong, but only the tab that typed them knows how.
    const mistyped = (/** @type {number} */ index) => (run.missed.includes(index) ? run.typed[index] : undefined);
    const typed = course
      .stretch(0, n - 1)
      .map((word, index) => (missed.includes(index) ? (mistyped(index) ?? "") : word));
    // Backspace reaches those that this tab can put back into the field as they were.
    const last = Math.max(n - 2 - REACH, ...missed.filter((index) => !isRetypable(index, typed[index])));
    const settled = missed.find((index) => index > last) ?? n - 1;
    const inHand = [...course.word(n - 1)].slice(0, rest).join("");
    const words = {
      typed,
      missed,
      settled,
      stored: n - 1,
      draft: typed.slice(settled).join("") + inHand,
      rest: inHand,
    };
    const tally = { score, earned: score + rest, keys, wrong: slips };
    saveRun(Object.assign(run, newRun(run.match), words, tally, { outages }));
    desk.reset();
  }

  /** @param {StoredRun} stored */
  function catchUp(stored) {
    const wasSetBack = (stored.outages ?? 0) > (run.outages ?? 0);
    // Skipping takes a run further without a key.
    const isBehind = (run.keys === 0 || !course.timed) && stored.n - 1 > run.typed.length;
    if (wasSetBack || stored.keys > run.keys || isBehind) adopt(stored);
    keys = run.keys;
    report();
  }

  /** @param {boolean} isRunning */
  function setRunning(isRunning) {
    running = isRunning;
    desk.el.classList.toggle("open", running);
    desk.watch();
    if (running) return;
    out.close();
    limits.stop();
  }

  everyFrame(signal, () => {
    const text = paused ? t("race.resuming") : finished() ? "" : limits.warning();
    if (text && notice.hidden) announce(text, true);
    notice.hidden = !text;
    setText(notice, text);
  });
  desk.el.append(notice);

  return {
    el: desk.el,
    run,
    focus: desk.focus,
    /** Moves the finish line, as happens when someone sits down in the countdown. @param {number | undefined} last */
    endAt(last) {
      if (last === course.last) return;
      course.last = last;
      desk.reset();
    },
    /** @param {Message} message */
    handle(message) {
      if (message.type === "go") {
        catchUp(message);
        waitingMs = started && message.ms === 0 && run.keys === 0 ? message.ms_left : undefined;
        [paused, deadline] = [false, waitingMs === undefined ? message.at + message.ms_left : Infinity];
        setRunning(true);
        if (!started) limits.start(message);
        out.resume(message.n - 1, course.timed ? deadline : Infinity);
      } else if (message.type === "paused") {
        paused = true;
        setRunning(false);
        catchUp(message);
      } else if (message.type === "welcome") out.close();
      else if (message.type === "status" && !message.available) setRunning(false);
      else if (message.type === "run_over" && message.player === me) {
        setRunning(false);
        keepRace(run.match, room.settings, session);
      }
    },
  };
}

// The server ends a run after this long without a key.
const IDLE_MS = 60_000;
const WARNING_MS = 30_000;

/** The limits of a race to the finish line. Someone who keeps typing never sees them. @param {() => number} now */
function finishLimits(now) {
  let [idleAt, endsAt] = [Infinity, Infinity];
  return {
    /** @param {StoredRun & {at: number}} go */
    start({ at, ms_left, idle_ms_left }) {
      if (idle_ms_left !== undefined) [idleAt, endsAt] = [at + idle_ms_left, at + ms_left];
    },
    stop() {
      idleAt = endsAt = Infinity;
    },
    keyPressed() {
      if (idleAt < Infinity) idleAt = now() + IDLE_MS;
    },
    /** Empty until a limit is near. */
    warning() {
      const left = Math.min(idleAt, endsAt) - now();
      if (left > WARNING_MS || left < 0) return "";
      return t(idleAt < endsAt ? "race.idle" : "race.limit", { seconds: Math.floor(left / 1000) });
    },
  };
}
