// Parts of a room's bar, lobby and results that only some rooms have. Each loads when a room first calls for it.

import { loadPart } from "../games/catalog.js";
import { PAGE } from "../lib/assets.js";
import { fill, h } from "../lib/dom.js";
import { hosts } from "../net/seats.js";

/** @import {Assets, Game, Lazy, LiveContext, MatchOver, Message, Room, View} from "../types.js" */
/** @typedef {"bar" | "lobby" | "results"} Place */
/** @typedef {{game: Game, over: MatchOver}} Ended What the results are of. */
/** @typedef {Assets & {view: (context: LiveContext, place: Place, ended?: Ended) => View}} Panel */

/** @param {Room} room @param {string} me */
const projects = ({ start, watchers }, me) => start === "host" && watchers.some(({ id }) => id === me);

/** @type {{wanted: (room: Room, me: string, place: Place) => boolean, load: Lazy<Panel>}[]} */
const PANELS = [
  { wanted: (room) => Boolean(room.series), load: () => import("./series/panel.js") },
  {
    wanted: (room, me, place) => place === "bar" && hosts(room, me) && (room.start === "host" || Boolean(room.roster)),
    load: () => import("./class/teacher.js"),
  },
  { wanted: (room, _, place) => place === "bar" && Boolean(room.roster), load: () => import("./class/pupil.js") },
  {
    wanted: (room, me, place) => projects(room, me) && (place === "bar" || (place === "results" && !room.series)),
    load: () => import("./class/projector.js"),
  },
  {
    wanted: ({ played, players, watchers }, _, place) =>
      place !== "bar" && played > 0 && players.filter(({ bot }) => !bot).length + watchers.length > 1,
    load: () => import("./reactions.js"),
  },
];

/** @param {LiveContext} context @param {Place} place @param {Ended} [ended] */
export function panelsView(context, place, ended) {
  /** @type {(typeof PANELS[number] & {el: HTMLElement, view?: View})[]} */
  const panels = PANELS.map((panel) => ({ ...panel, el: h("div", { hidden: true }) }));
  let backlog = Promise.resolve();

  /** @param {Message} message */
  async function deliver(message) {
    for (const panel of panels) {
      if (message.type === "room") {
        panel.el.hidden = !panel.wanted(message, context.session.me, place);
        if (!panel.el.hidden && !panel.view) {
          const { view } = await loadPart(PAGE, panel.load);
          if (context.signal.aborted) return;
          panel.view = view({ ...context, room: message }, place, ended);
          fill(panel.el, panel.view.el);
        }
      }
      await panel.view?.handle?.(message);
    }
  }

  return {
    el: h("div", "panels", ...panels.map(({ el }) => el)),
    /** In turn, or a snapshot that waits for a panel's code would land after a newer one. @param {Message} message */
    handle(message) {
      const delivered = backlog.then(() => deliver(message));
      backlog = delivered.catch(() => {});
      return delivered;
    },
  };
}
