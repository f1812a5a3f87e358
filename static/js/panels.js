// Parts of the lobby and the results that only some rooms have. Each loads when a room first calls for it.
import { PAGE } from "./assets.js";
import { fill, h } from "./dom.js";
import { loadPart } from "./games.js";

/** @import {Assets, Lazy, LiveContext, Room, View} from "./types.js" */
/** @typedef {"lobby" | "results"} Place */
/** @typedef {Assets & {view: (context: LiveContext, place: Place) => View}} Panel */

/** @type {{wanted: (room: Room, me: string, place: Place) => boolean, load: Lazy<Panel>}[]} */
const PANELS = [
  {
    wanted: ({ played, players, watchers }) =>
      played > 0 && players.filter(({ bot }) => !bot).length + watchers.length > 1,
    load: () => import("./reactions.js"),
  },
];

/** @param {LiveContext} context @param {Place} place @returns {Required<Pick<View, "el" | "handle">>} */
export function panelsView(context, place) {
  /** @type {(typeof PANELS[number] & {el: HTMLElement, view?: View})[]} */
  const panels = PANELS.map((panel) => ({ ...panel, el: h("div", { hidden: true }) }));
  return {
    el: h("div", "panels", ...panels.map(({ el }) => el)),
    async handle(message) {
      for (const panel of panels) {
        if (message.type === "room") {
          panel.el.hidden = !panel.wanted(message, context.me, place);
          if (!panel.el.hidden && !panel.view) {
            panel.view = (await loadPart(PAGE, panel.load)).view({ ...context, room: message }, place);
            fill(panel.el, panel.view.el);
          }
        }
        await panel.view?.handle?.(message);
      }
    },
  };
}
