// The command that a press on "Play", or a link without a room, stands for.

import { loadCards } from "../../games/catalog.js";
import { ruleSets } from "../../lib/api.js";

/** @import {Card, Entry, Settings} from "../../types.js" */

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
