import { t } from "../../i18n.js";
import { typingDesk } from "./desk.js";
import { outbox } from "./outbox.js";
import { loadRun, newRun } from "./run.js";

/** @import {Session} from "../../types.js" */
/** @import {Course} from "./course.js" */
/** @import {Context, Go, Message} from "./types.js" */

/**
 * The player's own part in a race. No keystroke waits for the server, which hears of each word afterwards.
 * @param {Context} context
 * @param {Session} session
 * @param {Course} course
 * @param {(n: number, score: number, finished: boolean) => void} advanced
 */
export function typist({ room, me, now, signal }, session, course, advanced) {
  const run = loadRun(room.match ?? "");
  const out = outbox(session, run, signal);
  let [running, deadline] = [false, 0];
  const finished = () => !course.word(run.typed.length);
  const report = () => advanced(run.typed.length + 1, run.score, finished());
  const desk = typingDesk({
    course,
    run,
    label: t("race.field"),
    signal,
    open: () => running && !finished() && !(course.timed && now() > deadline),
    changed(from, slipped) {
      out.changed(from, slipped);
      report();
    },
  });

  /** Takes over a run that was typed in another tab. @param {Go} go */
  function adopt({ n, score, keys, slips, wrong }) {
    const missed = wrong.map((number) => number - 1);
    const typed = course.stretch(0, n - 1).map((word, index) => (missed.includes(index) ? "" : word));
    Object.assign(run, newRun(run.match), { typed, missed, settled: n - 1, stored: n - 1, score, keys, wrong: slips });
    desk.reset();
  }

  return {
    el: desk.el,
    focus: desk.focus,
    /** @param {Message} message */
    handle(message) {
      out.handle(message);
      if (message.type === "go") {
        if (message.keys > run.keys || (run.keys === 0 && message.n > 1)) adopt(message);
        [running, deadline] = [true, message.at + message.ms_left];
        out.resume(message.n - 1, course.timed ? deadline : Infinity);
        desk.el.classList.add("open");
        report();
      } else if (message.type === "status" && !message.available) deadline = Infinity;
      else if (message.type === "run_over" && message.player === me) {
        running = false;
        out.close();
        // Fetched with the results, behind the race.
        import("./bests.js").then(({ keepRace }) => keepRace(run.match, room.settings, message));
      }
    },
  };
}
