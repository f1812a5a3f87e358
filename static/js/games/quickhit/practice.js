import { weakKeyDrills } from "../typing/personal.js";

/** What opens a room to practise in, if any key needs it. */
export function practice() {
  const words = weakKeyDrills();
  const command = { type: "create", game: "quickhit", words, on_wrong: "retry" };
  return words.length > 0 ? { command, ready: true } : undefined;
}
