// The players that this browser remembers, and which of them this tab is. docs/browser.md gives the rules.
import { device, tab } from "../lib/storage.js";

/** @typedef {{token: string, name: string, held: boolean}} Remembered */

// More tabs than anyone plays in at once. Beyond it, the newest are forgotten with their tab.
const MOST_PLAYERS = 8;
// A tab that crashed or is frozen never answers; a live one does at once, unless it is very busy.
const ANSWER_MS = 1000;
const PREFERENCES = ["language", "muted", "keyboard"];

const channel = window.BroadcastChannel && new BroadcastChannel("players");
let holding = false;

/** @returns {Remembered[]} */
function remembered() {
  const stored = device.get("players");
  const sound = (/** @type {Remembered} */ it) => typeof it?.token === "string" && typeof it.name === "string";
  return Array.isArray(stored) ? stored.filter(sound) : [];
}

/** Marks this tab's player for other tabs to see. @param {boolean} held */
function mark(held) {
  const players = remembered();
  const player = players.find((it) => it.token === tab.text("token"));
  if (!player) return;
  player.held = held;
  device.set("players", players);
}

/** Whom this tab will most likely play as, if the browser knows anyone. */
export function expectedPlayer() {
  const players = remembered();
  return players.find(({ token }) => token === tab.text("token")) ?? players.find(({ held }) => !held);
}

/** @param {string} token @returns {Promise<boolean>} */
function heldElsewhere(token) {
  if (!channel || !remembered().some((it) => it.token === token && it.held)) return Promise.resolve(false);
  return new Promise((resolve) => {
    const listening = new AbortController();
    const answer = (/** @type {boolean} */ held) => {
      listening.abort();
      resolve(held);
    };
    channel.addEventListener("message", ({ data }) => data.held === token && answer(true), {
      signal: listening.signal,
    });
    channel.postMessage({ wanted: token });
    setTimeout(answer, ANSWER_MS, false);
  });
}

/** Whether the player whom this tab would prefer is in a room in another tab. */
export function playingElsewhere() {
  return heldElsewhere(tab.text("token") || (remembered()[0]?.token ?? ""));
}

export const knowsPlayer = () => remembered().length > 0 || Boolean(tab.text("token"));

/** Makes this tab its own player again, or else the first whom no live tab holds, or else nobody yet. */
export async function takePlayer(except = "") {
  // After a reload in a room, or as a duplicate of such a tab, the seat is this one's whoever else claims it.
  if (tab.get("holding") && tab.text("token")) return;
  const tokens = [tab.text("token"), ...remembered().map(({ token }) => token)].filter((it) => it && it !== except);
  for (const token of new Set(tokens)) {
    if (!(await heldElsewhere(token))) return tab.set("token", token);
  }
  tab.set("token", "");
}

/**
 * Notes whom the server took this tab for. It takes the place of a token that the server no longer knew.
 * @param {string} token
 * @param {string} name
 * @param {boolean} [first] Whether new tabs should prefer this player to all others.
 */
export function rememberPlayer(token, name, first = false) {
  const players = remembered();
  const place = players.findIndex((it) => it.token === (first ? token : tab.text("token")));
  if (place >= 0) players.splice(place, 1);
  players.splice(first ? 0 : place < 0 ? players.length : place, 0, { token, name, held: holding });
  device.set("players", players.slice(0, MOST_PLAYERS));
  device.set("name", name);
  tab.set("token", token);
}

/** A tab holds its player while in a room or a queue, or on the way there. @param {boolean} held */
export function holdPlayer(held) {
  if (held !== holding) mark(held);
  if (held !== tab.get("holding")) tab.set("holding", held);
  holding = held;
}

/** Another tab has this one's player now, and its mark on them stays. */
export function yieldPlayer() {
  holding = false;
  tab.set("holding", false);
}

/** Leaves nothing in this browser of who played here. */
export function forgetPlayers() {
  holding = false;
  device.clear(PREFERENCES);
  tab.clear([]);
}

channel?.addEventListener("message", ({ data }) => {
  if (holding && data.wanted === tab.text("token")) channel.postMessage({ held: data.wanted });
});
// Saves the next tab the wait for an answer.
addEventListener("pagehide", () => holding && mark(false));
addEventListener("pageshow", () => holding && mark(true));
