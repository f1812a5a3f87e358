import { INTERRUPTED } from "../../net/commands.js";
import { WORDS_BACK } from "./draft.js";
import { saveRun } from "./run.js";

/** @import {Session} from "../../types.js" */
/** @import {Run} from "./run.js" */

// The word in hand counts if the run ends, so it is sent after this long, and at once this near the deadline.
const REST_MS = 1000;
const LAST_MS = 1500;
const RETRY_MS = 1000;
// This keeps a message small.
const LONGEST_WORD = 200;

/**
 * Sends a run's words behind the typist's back, and again whatever a drop or a refusal lost.
 * @param {Session} session
 * @param {Run} run
 * @param {AbortSignal} signal
 */
export function outbox(session, run, signal) {
  /** The first word of each `enter` that awaits its answer. @type {Set<{first: number}>} */
  const flying = new Set();
  /** The first word that the server has not been sent as it now is. */
  let unsent = run.stored;
  let [deadline, open, composing] = [Infinity, false, false];
  let sendTimer = 0;

  async function send() {
    clearTimeout(sendTimer);
    sendTimer = 0;
    if (!open) return;
    const { match, rest, keys, wrong } = run;
    const words = run.typed.slice(unsent);
    const slipped = run.slipped.splice(0, WORDS_BACK).map((index) => index + 1);
    const inHand = [...rest].slice(0, LONGEST_WORD).join("");
    const skips = run.skipped.filter((index) => index >= unsent).map((index) => index + 1);
    const skipped = skips.length > 0 ? skips : undefined;
    const strokes = run.strokes.length > 0 ? run.strokes : undefined;
    const counts = { keys, slips: wrong, slipped, skipped, strokes, composing: composing || undefined };
    const sent = { first: unsent };
    flying.add(sent);
    unsent = run.typed.length;
    const answer = await session.request({ type: "enter", match, n: sent.first + 1, words, rest: inHand, ...counts });
    // The run has ended or resumed meanwhile.
    if (!flying.delete(sent)) return;
    if (answer.type === "ok") run.strokes = run.strokes.filter(([number]) => number > keys);
    if (answer.type === "ok") run.stored = Math.min(unsent, ...[...flying].map(({ first }) => first));
    // The server will say where to go on.
    else if (answer.code === INTERRUPTED.code) close();
    else {
      unsent = Math.min(unsent, sent.first);
      sendTimer ||= setTimeout(send, RETRY_MS);
    }
  }

  function close() {
    open = composing = false;
    flying.clear();
    clearTimeout(sendTimer);
    sendTimer = 0;
  }
  signal.addEventListener("abort", close);

  return {
    close,
    /** @param {number} ends */
    endAt(ends) {
      deadline = ends;
    },
    /** The clock starts or resumes, and the server has this many words. @param {number} stored @param {number} ends */
    resume(stored, ends) {
      [deadline, open] = [ends, true];
      flying.clear();
      unsent = Math.min(stored, Math.max(run.stored, stored - WORDS_BACK), run.typed.length);
      if (run.keys > 0 || run.skipped.length > 0) send();
    },
    /** @param {number} from @param {number[]} slipped @param {boolean} isComposing */
    changed(from, slipped, isComposing) {
      composing = isComposing;
      run.slipped = [...new Set([...run.slipped, ...slipped])];
      unsent = Math.min(unsent, from);
      run.stored = Math.min(run.stored, from);
      const calm = deadline - LAST_MS - performance.now();
      if (from < Infinity || calm <= 0) send();
      else sendTimer ||= setTimeout(send, Math.min(REST_MS, calm));
      saveRun(run);
    },
  };
}
