// Finds a game's folder by its name. The front page loads each game's card, and a room all the rest of its game.
import { allRules } from "../lib/api.js";
import { beside, loadAssets, PAGE } from "../lib/assets.js";

/** @import {Card, Game, Settings} from "../types.js" */

/** @param {string} name @returns {Promise<Card>} */
async function loadCard(name) {
  const { default: card } = await import(`./${name}/card.js`);
  await loadAssets(PAGE, { texts: card.texts });
  return card;
}

/** The card of each of the server's games, by name and in its order. One that fails to load is undefined. */
export async function loadCards() {
  const names = [...new Set((await allRules()).map(({ game }) => game))];
  const cards = await Promise.all(names.map((name) => loadCard(name).catch(() => undefined)));
  return new Map(names.map((name, index) => [name, cards[index]]));
}

/** The games as a screen lists them: the one that leads, and then the server's order. @param {Map<string, Card | undefined>} cards */
export const inShownOrder = (cards) => [...cards].sort(([, a], [, b]) => Number(b?.leads ?? 0) - Number(a?.leads ?? 0));

/** The rule set that a game begins with in the page's language. @param {Card | undefined} card @param {Settings[]} sets The game's. */
export const usualRules = (card, sets) =>
  sets.find(({ name }) => name === card?.defaultRules?.(document.documentElement.lang)) ?? sets[0];

/**
 * The stylesheet and texts of a game, after those of the folders that it uses.
 * @param {string} name
 * @param {Card} card
 */
export function loadGameAssets(name, { uses = [] }) {
  const folders = [...uses, name];
  return loadAssets(name, {
    texts: folders.map((folder) => beside(import.meta, `${folder}/lang/`)),
    styles: folders.map((folder) => beside(import.meta, `${folder}/${folder}.css`)),
  });
}

/**
 * Everything from a game's lobby to its results, so that no match ever waits for a file.
 * @param {string} name
 * @returns {Promise<Game>}
 */
export async function loadGame(name) {
  async function loadCode() {
    /** @type {{default: Game}} */
    const { default: game } = await import(`./${name}/index.js`);
    await game.load?.();
    return game;
  }
  // First, since a game's styles override those of the room around it.
  const stage = loadAssets(name, { styles: [beside(import.meta, "../../css/room.css")] });
  const card = loadCard(name);
  const [game] = await Promise.all([loadCode(), card.then((loaded) => loadGameAssets(name, loaded)), stage]);
  return { ...game, starting: (await card).starting };
}
