import { loadKeyboard } from "../../ui/keyboard.js";
import { ghostLink } from "../typing/card.js";
import { loadEquivalents } from "../typing/judge.js";
import { guideView, optionsView } from "./lobby.js";
import { matchView } from "./match.js";
import { results } from "./results.js";

/** @import {Game, MatchRecord} from "../../types.js" */
/** @import {Message} from "./types.js" */

const STEPS = 8;

/**
 * Keystrokes are never stored, so a replay spreads each prompt evenly up to its hit.
 * @param {MatchRecord<Message> & {prompts?: string[]}} record
 */
function replayEvents({ events: stored, prompts = [] }) {
  // The words to recall are no secret any more.
  const events = stored.map((event) => (event.type === "prompt" ? { ...event, text: prompts[event.n - 1] } : event));
  /** @type {Map<string, number>} */
  const shownAt = new Map();
  /** @type {Message[]} */
  const progress = [];
  for (const event of events) {
    if (event.type === "prompt") shownAt.set(event.player, event.at);
    if (event.type !== "hit") continue;
    const start = shownAt.get(event.player) ?? event.at;
    for (let step = 1; step <= STEPS && start < event.at; step++) {
      const at = start + ((event.at - start) * step) / (STEPS + 1);
      progress.push({ type: "progress", at, done: { [event.player]: step / STEPS } });
    }
  }
  return [...events, ...progress].sort((a, b) => a.at - b.at);
}

/** @type {Game<Message>} */
export default {
  seats: 100,
  load: () => Promise.all([loadEquivalents(), loadKeyboard()]),
  match: matchView,
  guide: guideView,
  options: optionsView,
  playAlone: (session, room) => session.request({ type: "ready" }, room),
  stoppable: true,
  points: true,
  // The answer field explains these in place.
  quietErrors: ["blank_answer", "input_method"],
  results,
  replayEvents,
  replayLink: ghostLink("quickhit"),
  followable: true,
};
