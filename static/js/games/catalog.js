// Finds a game's folder by its name, and fetches each part when a screen first needs it. See docs/browser.md.
import { allRules } from "../lib/api.js";
import { LATER, loadAssets, PAGE } from "../lib/assets.js";

/** @import {Assets, Card, Game, Lazy} from "../types.js" */

/** @template {Assets} Part @param {string} owner @param {Lazy<Part>} part */
export async function loadPart(owner, part) {
  const { default: loaded } = await part();
  await loadAssets(owner, loaded);
  return loaded;
}

/** @param {string} name @returns {Promise<Card>} */
const loadCard = (name) => loadPart(PAGE, () => import(`./${name}/card.js`));

/** The card of each of the server's games, by name and in its order. One that fails to load is undefined. */
export async function loadCards() {
  const names = [...new Set((await allRules()).map(({ game }) => game))];
  const cards = await Promise.all(names.map((name) => loadCard(name).catch(() => undefined)));
  return new Map(names.map((name, index) => [name, cards[index]]));
}

/** @param {string} name @returns {Promise<Game>} */
export async function loadGame(name) {
  /** @type {Lazy<Game>} */
  const index = () => import(`./${name}/index.js`);
  const [game, { starting }] = await Promise.all([loadPart(name, index), loadCard(name)]);
  return { ...game, starting };
}

export const loadResultAssets = () =>
  loadAssets(PAGE, { uses: [LATER], styles: [new URL("../../css/results.css", import.meta.url)] });

/** @param {string} name @param {Game} game */
export async function loadResults(name, { results = () => import("../ui/standings.js") }) {
  const [loaded] = await Promise.all([loadPart(name, results), loadResultAssets()]);
  return loaded;
}
