// Learn as the shell sees it. Its runs are replayed as races are.
import { loadKeyboard } from "../../ui/keyboard.js";
import race from "../race/index.js";
import { loadEquivalents } from "../typing/judge.js";
import { tutorView } from "./view.js";

/** @type {import("../../types.js").Game<import("../race/types.js").Message>} */
export default {
  seats: 1,
  load: () => Promise.all([loadEquivalents(), loadKeyboard()]),
  screen: tutorView,
  // In a class, the server chooses the next of the steps that were set.
  setWork: (context) => tutorView(context, { embedded: { next: (own) => ("step" in own ? {} : undefined) } }),
  match: race.match,
  replayEvents: race.replayEvents,
};
