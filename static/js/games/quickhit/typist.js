import { button, h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { play } from "../../lib/sound.js";
import { PendingMove } from "../../net/commands.js";
import { announce, toast } from "../../ui/notices.js";
import { fingerGuide } from "../typing/fingers.js";
import { answerField, spoken } from "./field.js";
import { alphabetOf, padKeys, usesSymbols } from "./levels.js";
import { endRun, loadRun, noteDraft, notePassed, notePrompt } from "./run.js";

/** @import {Session} from "../../types.js" */
/** @import {Context, Prompt, View} from "./types.js" */

const IME_KEY_CODE = 229;
// A second Escape this soon was meant for the same word, and would throw the next away unseen.
const DOUBLE_MS = 400;
// An Enter this soon after a prompt's time ran out ends the word that was being typed, and is no answer to the next.
const LATE_MS = 1500;

/**
 * The player's own part in a match: the field, and what goes from it to the server.
 * @param {Context} context
 * @param {Session} session
 * @param {(share: number) => void} advanced
 * @param {(news: string) => void} tell
 * @returns {Required<View> & {guide?: HTMLElement}}
 */
export function typist({ room, me, signal }, session, advanced, tell) {
  const { lenient = false, on_wrong } = room.settings;
  const run = loadRun(room.match ?? "");
  const move = new PendingMove(session);
  const report = progressReporter(session, signal);
  const turn = () => ({ match: run.match, n: run.n });
  let open = false;
  let missed = "";
  let escapedAt = -Infinity;
  let cutOffAt = -Infinity;

  const focus = () => field.input.focus({ preventScroll: true });
  const guide = usesSymbols(room.settings) && !padKeys(room.settings) ? fingerGuide(signal, focus) : undefined;
  guide?.colour(alphabetOf(room.settings));

  /** @param {string} type @param {object} [fields] */
  function send(type, fields) {
    if (!open || (move.command && session.online)) return;
    move.send({ type, ...turn(), keys: run.keys, slips: run.wrong, ...fields });
  }

  const field = answerField({
    padKeys: padKeys(room.settings),
    lenient,
    label: t("quickhit.field"),
    signal,
    changed(text, { clean, whole, right }) {
      guide?.point(open ? (clean ? (run.prompt[right] ?? "Enter") : "Backspace") : "");
      const sendable = open && whole && text !== missed && !field.warned();
      // A word to recall has only the right length so far, and green would say more than that.
      field.el.classList.toggle("whole", sendable && run.prompt !== "");
      if (sendable) field.say(t(run.prompt ? "quickhit.enter" : "quickhit.check"));
      if (!open || text === run.draft) return;
      noteDraft(run, text, lenient);
      advanced(right / Math.max(1, [...run.prompt].length));
      report(run.n, right);
    },
    submitted(text) {
      const isLate = performance.now() - cutOffAt < LATE_MS && !field.el.classList.contains("whole");
      cutOffAt = -Infinity;
      if (isLate) field.input.select();
      else if (text !== missed) send("answer", { text });
    },
  });

  const skip = button(h("span", {}, t("quickhit.skip"), h("kbd", {}, "Esc")), () => send("skip"), "small skip");
  skip.disabled = true;
  if (on_wrong === "retry") {
    field.el.append(skip);
    // The field keeps the focus, and so a phone its keyboard.
    skip.addEventListener("mousedown", (event) => event.preventDefault());
    field.input.addEventListener("keydown", ({ key, repeat, isComposing, keyCode, timeStamp }) => {
      const isIme = isComposing || keyCode === IME_KEY_CODE;
      // To an input method, Escape means dropping the candidates.
      if (key === "Escape" && !repeat && !isIme && timeStamp - escapedAt >= DOUBLE_MS) send("skip");
      escapedAt = key === "Escape" ? timeStamp : -Infinity;
    });
  }

  /** @param {Prompt} prompt */
  function begin(prompt) {
    const again = open && prompt.n === run.n;
    notePrompt(run, prompt);
    [open, missed, skip.disabled] = [true, "", false];
    if (!again) {
      report(run.n, 0);
      field.show(prompt, run.draft);
    }
    field.el.dataset.n = String(run.n);
    const word = prompt.length ? t("field.blanks", { count: prompt.length }) : spoken(prompt.text);
    announce([word, prompt.hint].filter(Boolean).join(". "), true);
    move.opened(turn());
  }

  /** @param {string} why */
  function reject(why) {
    field.el.classList.remove("whole");
    field.reject(why);
  }

  return {
    el: field.el,
    guide: guide?.el,
    focus,
    handle(message) {
      if (message.type === "prompt") begin(message);
      else if ((message.type === "hit" || message.type === "skipped") && message.player === me) {
        open = false;
        move.forget();
        notePassed(run, message);
        if (message.type === "hit") play("good");
        else {
          if (message.timed_out && run.draft) cutOffAt = performance.now();
          tell(t(message.timed_out ? "quickhit.timed_out" : "quickhit.skipped", { word: message.text ?? "" }));
        }
      } else if (message.type === "miss") {
        missed = String(move.command?.text);
        move.forget();
        reject(t("quickhit.miss"));
        play("bad");
      } else if (message.type === "run_over" && message.player === me) {
        open = false;
        if (message.reason === "timeout" && move.command) toast(t("link.too_late"));
        move.forget();
        run.over = message;
        endRun(run, { room, session });
      } else if (message.type === "error" && message.code === "input_method") {
        reject(t("error.input_method"));
        field.input.select();
      }
    },
  };
}

// About once a word, as in a race. Reading reports is a third of what a typist costs the server.
const REPORT_MS = 1000;

/**
 * Tells the room how far the typist is, when that has changed and somebody is there to see it.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
function progressReporter(session, signal) {
  let latest = { n: 0, chars: 0 };
  let [told, timer] = [0, 0];

  function send() {
    timer = 0;
    const { players = [], watchers = [] } = session.room ?? {};
    const others = players.filter(({ id, bot, connected }) => id !== session.me && !bot && connected);
    if (signal.aborted || latest.chars === told || others.length + watchers.length === 0) return;
    told = latest.chars;
    session.send({ type: "typing", ...latest });
  }

  /** @param {number} n The open prompt. @param {number} chars How much of it is right. */
  return (n, chars) => {
    if (n !== latest.n) told = 0;
    latest = { n, chars };
    if (chars !== told && !timer) timer = setTimeout(send, REPORT_MS);
  };
}
