import { device, tab } from "./storage.js";

/** @typedef {import("../types.js").Settings} Settings */

// A room's messages wait behind some requests, so none may hang. The body of a long replay may take longer.
const RESPONSE_MS = 5000;

/** A class's matches are shown only to its members and teachers, so a request for a match says who asks. */
function credentials() {
  const [token, seat] = [device.text("token"), tab.text("seat")];
  return token ? { Authorization: `Bearer ${token}`, ...(seat && { "QuickHit-Seat": seat }) } : undefined;
}

/**
 * The JSON at a path under api/, or null where the server has none. Rejects when the server cannot answer.
 * @template Body
 * @param {string} path
 * @returns {Promise<Body | null>}
 */
export async function api(path) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), RESPONSE_MS);
  const headers = path.startsWith("matches/") ? credentials() : undefined;
  const response = await fetch(`api/${path}`, { signal: request.signal, headers }).finally(() => clearTimeout(timer));
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(`api/${path}: ${response.status}`);
  return response.json();
}

/** For what a screen can do without. @template Body @param {string} path @returns {Promise<Body | null>} */
export const optional = (path) => /** @type {Promise<Body | null>} */ (api(path).catch(() => null));

/**
 * The `match_over` of a match that ended while this tab had no seat, made from its record.
 * @param {string} match
 * @returns {Promise<import("../types.js").MatchOver | null>}
 */
export async function missedResult(match) {
  const record = /** @type {import("../types.js").MatchOver | null} */ (
    await optional(`matches/${encodeURIComponent(match)}`)
  );
  return record && { ...record, type: "match_over", match };
}

/** @returns {Promise<{build: string, reach: string, urls: string[]} | null>} */
export const serverInfo = () => optional("server");

/** @type {Promise<Settings[]> | undefined} */
let offer;

/** Every rule set of the server, in the order of its games. */
export function allRules() {
  offer ??= api("rules").then((body) => /** @type {{rules: Settings[]}} */ (body).rules);
  return offer;
}

/** A server that has restarted may offer others. */
export function forgetRules() {
  offer = undefined;
}

/** @param {string} game */
export const ruleSets = async (game) => (await allRules()).filter((rules) => rules.game === game);

/** A relative link to another page of the client. @param {Record<string, string>} query */
export const pageLink = (query) => `?${new URLSearchParams(query)}`;

/** A class's own page, or without a code the teacher's classes. @param {string} code */
export const teachLink = (code) => (code ? pageLink({ teach: code }) : "?teach");

/** The teacher's address in a lesson. It is no secret, and works only where she is signed in. @param {string} code */
export const lessonLink = (code) => `${pageLink({ room: code })}&teach`;
