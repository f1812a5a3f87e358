// Gives the server what this browser holds of other players: the releases kept a player for each tab, with their
// bests, speeds, slips and rooms, and a person who came from another device may keep the history of the one before.
import { device, tab } from "../lib/storage.js";
import { ownToken, rememberPerson } from "./person.js";

/** @import {Best, Card, Session} from "../types.js" */

// The limits of the `adopt` command.
const [MOST_TOKENS, MOST_BESTS, MOST_UNITS, MOST_SPEEDS, MOST_SLIPS] = [8, 200, 20, 5, 1000];
const [HIGHEST_SCORE, HIGHEST_SPEED] = [1e12, 10_000];

/** @param {unknown} value */
const listOf = (value) => (Array.isArray(value) ? value : []);

/** @param {unknown} value @param {number} highest */
const isUpTo = (value, highest) => typeof value === "number" && value >= 0 && value <= highest;

/** The one whom new tabs preferred comes first. @returns {{token: string, name?: unknown}[]} */
function earlierPlayers() {
  const players = [...listOf(device.get("players")), { token: tab.get("token") }];
  return players.filter((it) => typeof it?.token === "string" && it.token);
}

const personal = () => /** @type {{bests?: object, slips?: unknown} | null} */ (device.get("personal"));

/** Each game knows which keys were its own. @param {Card[]} cards @returns {Best[]} */
function earlierBests(cards) {
  return Object.entries(personal()?.bests ?? {}).flatMap(([key, best]) => {
    const kind = cards.map((card) => card.earlierBest?.(key)).find(Boolean);
    const isWhole = isUpTo(best?.score, HIGHEST_SCORE) && isUpTo(best.speed, HIGHEST_SPEED);
    return kind && isWhole ? [{ ...kind, score: Math.round(best.score), speed: best.speed }] : [];
  });
}

/** @param {string} key `speeds.GAME.UNIT` */
function speedsAt(key) {
  const [, game, unit] = key.split(".");
  const speeds = listOf(device.get(key)).filter((speed) => speed && isUpTo(speed, HIGHEST_SPEED));
  return unit && speeds.length > 0 ? [{ game, unit, speeds: speeds.slice(-MOST_SPEEDS) }] : [];
}

/** How often each key was lately missed, if any was. The server measures only the keys of a US keyboard. */
function earlierSlips() {
  /** @type {Record<string, number>} */
  const slips = {};
  for (const slip of listOf(device.get("slips") ?? personal()?.slips)) {
    if (typeof slip?.wanted !== "string" || !/^[ -~]$/.test(slip.wanted) || !isUpTo(slip.weight, Infinity)) continue;
    slips[slip.wanted] = Math.min(MOST_SLIPS, (slips[slip.wanted] ?? 0) + slip.weight);
  }
  return Object.keys(slips).length > 0 ? slips : undefined;
}

/** What stays in the browser moves to its new key. */
function convertStorage() {
  const [first] = earlierPlayers();
  if (first && !ownToken()) {
    rememberPerson(first.token, typeof first.name === "string" ? first.name : device.text("name"));
  }
}

/**
 * Call it before the session connects, or the server would make a new person. Nothing is deleted until the server has
 * it, so after a refusal or a closed tab the next page tries again.
 * @param {Session} session
 * @param {(Card | undefined)[]} cards Of every game. One that failed to load is undefined.
 */
export async function adoptEarlier(session, cards) {
  convertStorage();
  const speedKeys = device.keys().filter((key) => key.startsWith("speeds."));
  const tokens = new Set([device.text("adopting"), ...earlierPlayers().map(({ token }) => token)]);
  const others = [...tokens].filter((token) => token && token !== ownToken());
  const bests = earlierBests(cards.filter((card) => card !== undefined)).slice(0, MOST_BESTS);
  const speeds = speedKeys.flatMap(speedsAt).slice(0, MOST_UNITS);
  const figures = { bests, speeds, slips: earlierSlips() };
  const answers = [session.request({ type: "adopt", tokens: others.splice(0, MOST_TOKENS), ...figures })];
  if (others.length > 0) answers.push(session.request({ type: "adopt", tokens: others }));
  if ((await Promise.all(answers)).some(({ type }) => type !== "ok") || cards.includes(undefined)) return;
  // The server knows these players' rooms by itself.
  device.remove("adopting", "players", "personal", "rooms", "slips", ...speedKeys);
  tab.remove("token", "holding");
}
