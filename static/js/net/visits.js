// The kept rooms that this browser has been in, newest first, for "Your rooms".
import { device, tab } from "../lib/storage.js";

/** @typedef {{code: string, game: string, rules: string, names: string[], others: number, watch: boolean}} Visited */

const MOST_ROOMS = 12;
const NAMES_SHOWN = 3;

/** @returns {Visited[]} */
export function visitedRooms() {
  const stored = device.get("rooms");
  const sound = (/** @type {Visited} */ it) => typeof it?.code === "string" && Array.isArray(it.names);
  return Array.isArray(stored) ? stored.filter(sound) : [];
}

/** @param {import("../types.js").Room} room @param {string} me */
export function noteVisit({ code, game, rules, players, watchers }, me) {
  const rooms = visitedRooms();
  const before = rooms.find((it) => it.code === code);
  const present = players.filter(({ id, bot }) => id !== me && !bot).map(({ label }) => label);
  // A room is known by its company, and the last to leave would otherwise remember nobody.
  const { names, others } =
    before && before.others > present.length
      ? before
      : { names: present.slice(0, NAMES_SHOWN), others: present.length };
  const visit = { code, game, rules, names, others, watch: watchers.some(({ id }) => id === me) };
  if (JSON.stringify(visit) === JSON.stringify(rooms[0])) return;
  device.set("rooms", [visit, ...rooms.filter((it) => it !== before)].slice(0, MOST_ROOMS));
}

/** Whether the player last watched that room, as a teacher does. @param {string} code */
export const watched = (code) =>
  tab.text("watching") === code || visitedRooms().some((it) => it.code === code && it.watch);

/** @param {unknown} code */
export function dropVisit(code) {
  device.set(
    "rooms",
    visitedRooms().filter((it) => it.code !== code),
  );
}
