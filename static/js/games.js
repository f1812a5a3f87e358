// Finds a game's folder by its name, and fetches each part when a screen first needs it. See docs/browser.md.
import { allRules, ruleSets } from "./api.js";
import { LATER, loadAssets, PAGE } from "./assets.js";

/** @import {Assets, Card, Entry, Game, Lazy, Settings} from "./types.js" */

/** @template {Assets} Part @param {string} owner @param {Lazy<Part>} part */
export async function loadPart(owner, part) {
  const { default: loaded } = await part();
  await loadAssets(owner, loaded);
  return loaded;
}

/** @param {string} name @returns {Promise<Card>} */
const loadCard = (name) => loadPart(PAGE, () => import(`./games/${name}/card.js`));

/** The card of each of the server's games, by name and in its order. One that fails to load is undefined. */
export async function loadCards() {
  const names = [...new Set((await allRules()).map(({ game }) => game))];
  const cards = await Promise.all(names.map((name) => loadCard(name).catch(() => undefined)));
  return new Map(names.map((name, index) => [name, cards[index]]));
}

/** @param {string} name @returns {Promise<Game>} */
export async function loadGame(name) {
  /** @type {Lazy<Game>} */
  const index = () => import(`./games/${name}/index.js`);
  const [game, { starting }] = await Promise.all([loadPart(name, index), loadCard(name)]);
  return { ...game, starting };
}

export const loadResultAssets = () =>
  loadAssets(PAGE, { uses: [LATER], styles: [new URL("../css/results.css", import.meta.url)] });

/** @param {string} name @param {Game} game */
export async function loadResults(name, { results = () => import("./standings.js") }) {
  const [loaded] = await Promise.all([loadPart(name, results), loadResultAssets()]);
  return loaded;
}

/**
 * What "Play" asks for.
 * @param {Card} card
 * @param {Settings} rules
 * @param {object} [options] In place of the card's own.
 * @returns {Promise<Entry>}
 */
export async function soloEntry(card, rules, options) {
  const command = { type: "create", game: rules.game, rules: rules.name, ...(options ?? (await card.solo?.(rules))) };
  return { command, ready: true };
}

/** What a link asks for, from the game that it names or else the first that knows it. @param {URLSearchParams} query */
export async function entryOf(query) {
  for (const [name, card] of await loadCards()) {
    if (!card || (query.get("game") ?? name) !== name) continue;
    const rules = (await ruleSets(name)).find((set) => set.name === query.get("play"));
    const entry = await (rules ? soloEntry(card, rules) : card.entry?.(query));
    if (entry) return entry;
  }
  return undefined;
}
