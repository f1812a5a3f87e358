import { t } from "../../i18n.js";
import { PendingMove } from "../../move.js";
import { announce } from "../../notices.js";
import { play } from "../../sound.js";
import { answerField } from "../typing/field.js";
import { judge } from "../typing/judge.js";
import { spoken } from "../typing/prompt.js";
import { alphabetOf } from "./levels.js";
import { loadRun, noteDraft, noteHit, notePrompt, saveRun } from "./run.js";

/** @import {Session} from "../../types.js" */
/** @import {Context, View} from "./types.js" */

// The server passes progress on five times a second, so more would be wasted.
const PROGRESS_MS = 200;

/**
 * The player's own part in a race: the field, and what goes from it to the server.
 * @param {Context} context
 * @param {Session} session
 * @param {(share: number) => void} advanced
 * @returns {Required<View>}
 */
export function typist({ room, me, signal }, session, advanced) {
  const run = loadRun(room.match ?? "");
  const move = new PendingMove(session, signal);
  const turn = () => `${run.match}/${run.n}`;
  let open = false;
  let missed = "";
  let progressTimer = 0;

  function reportProgress() {
    progressTimer = 0;
    if (open && !signal.aborted) session.send({ type: "typing", n: run.n, chars: [...run.draft].length });
  }

  const field = answerField({
    alphabet: alphabetOf(room.settings),
    label: t("quickhit.field"),
    signal,
    changed(text) {
      if (!open || text === run.draft) return;
      noteDraft(run, text);
      advanced(Math.min(1, text.length / run.prompt.length));
      if (!progressTimer) progressTimer = setTimeout(reportProgress, PROGRESS_MS);
    },
    submitted(text) {
      if (!open || text === missed || (move.command && session.online)) return;
      move.send(turn(), { type: "answer", match: run.match, n: run.n, text });
    },
  });

  /** A miss leaves the prompt open, so the server could not tell a second copy from a second try. */
  function wouldMissTwice() {
    return room.settings.on_wrong === "retry" && judge(run.prompt, String(move.command?.text)) === "wrong";
  }

  return {
    el: field.el,
    focus: () => field.input.focus({ preventScroll: true }),
    handle(message) {
      if (message.type === "prompt") {
        const again = open && message.n === run.n;
        notePrompt(run, message);
        open = true;
        missed = "";
        if (!again) field.show(run.prompt, run.draft);
        field.el.dataset.n = String(run.n);
        announce(spoken(message.text), true);
        if (wouldMissTwice()) move.settle();
        move.opened(turn());
      } else if (message.type === "hit" && message.player === me) {
        open = false;
        move.settle();
        noteHit(run, message);
        play("good");
      } else if (message.type === "miss") {
        missed = String(move.command?.text);
        move.settle();
        field.reject(t("quickhit.miss"));
        play("bad");
      } else if (message.type === "run_over" && message.player === me) {
        open = false;
        move.settle();
        saveRun(Object.assign(run, { over: message }));
      } else if (message.type === "error") {
        move.refused(message);
        if (message.code !== "input_method") return;
        field.reject(t("error.input_method"));
        field.input.select();
      }
    },
  };
}
