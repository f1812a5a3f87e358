// The host's buttons that take the whole room to another game.
import { inShownOrder, loadCards, usualRules } from "../games/catalog.js";
import { allRules, forgetRules } from "../lib/api.js";
import { button, h, keyedList } from "../lib/dom.js";
import { gameName, t } from "../lib/i18n.js";
import { changesControls } from "../net/commands.js";
import { headcount, hosts, isClass } from "../net/seats.js";

/** @import {Card, LiveContext, Room, Settings, View} from "../types.js" */

/**
 * The command that takes a room to a game. Going back to a game keeps what the host chose for it.
 * @param {Room} room @param {string} game @param {Map<string, Card | undefined>} cards @param {Settings[]} ruleSets
 */
export function changeOfGame(room, game, cards, ruleSets) {
  const command = { type: "configure", game };
  if (game === room.game || room.set_aside?.includes(game)) return command;
  const [card, sets] = [cards.get(game), ruleSets.filter((it) => it.game === game)];
  const usual = usualRules(card, sets);
  return { ...command, ...(usual !== sets[0] && { rules: usual.name }), ...(isClass(room) && card?.forClass) };
}

/**
 * @param {LiveContext} context
 * @param {{othersOnly: boolean}} options Whether to leave out the room's own game.
 * @returns {View & {loaded: () => Promise<unknown> | undefined}} `loaded` gives the fetching of the games, once begun.
 */
export function switcherView({ session, me, room }, { othersOnly }) {
  const label = t(othersOnly ? "switcher.next" : "switcher.title");
  const list = h("div", "row");
  const el = h("div", { class: "switcher", role: "group", "aria-label": label, hidden: true }, list);
  if (othersOnly) el.prepend(h("span", { class: "muted", "aria-hidden": "true" }, label));
  /** @type {Map<string, Card | undefined>} */
  let cards = new Map();
  /** @type {Settings[]} */
  let ruleSets = [];
  /** @type {Promise<unknown> | undefined} */
  let loading;

  /** @param {string} game */
  function change(game) {
    if (game === (session.chosen.game ?? room.game)) return;
    session.request(changeOfGame(room, game, cards, ruleSets));
    draw();
  }

  const update = keyedList(
    list,
    (/** @type {string} */ game) => game,
    (game) => {
      const el = button(gameName(game), () => change(game), "small");
      el.dataset.game = game;
      return {
        el,
        update() {
          if (game === (session.chosen.game ?? room.game)) el.setAttribute("aria-current", "true");
          else el.removeAttribute("aria-current");
        },
      };
    },
  );

  async function load() {
    // Without them the room keeps its game.
    [cards, ruleSets] = await Promise.all([loadCards(), allRules()]).catch(() => {
      forgetRules();
      return [cards, ruleSets];
    });
    draw();
  }

  function draw() {
    if (hosts(room, me)) loading ??= load();
    const games = inShownOrder(cards)
      .filter(([game, card]) => (game === room.game ? !othersOnly : card && headcount(room) >= (card.offeredFrom ?? 0)))
      .map(([game]) => game);
    el.hidden = !hosts(room, me) || games.every((game) => game === room.game);
    update(games);
  }
  draw();

  return {
    el,
    loaded: () => loading,
    handle(message) {
      if (message.type === "room") room = /** @type {Room} */ (message);
      if (changesControls(message)) draw();
    },
  };
}
