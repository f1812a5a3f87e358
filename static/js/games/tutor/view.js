// Moves between the map, a run and its results, with no lobby in between.
import { button, h, Slot } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { mapView } from "./map.js";
import { modesView } from "./modes.js";
import { resultsView } from "./results.js";
import { reviewView } from "./review.js";
import { reviewResults } from "./review-results.js";
import { runView } from "./run.js";
import { following } from "./steps.js";

/** @import {Room, Session, View} from "../../types.js" */
/** @import {Choice, Context, Dealt, MatchOver, Message, Progress, Standing} from "./types.js" */

/**
 * For work that somebody else has set, which has no map and no other modes.
 * @typedef {object} Embedded
 * @property {(own: Standing) => Choice | undefined} [next] What Enter leads to. Without one, the same comes again.
 */

/**
 * Outlasts the view, which is made again when the language changes.
 * @type {WeakMap<Session, {progress?: Progress, result?: {code: string, dealt: Dealt, over: MatchOver}}>}
 */
const remembered = new WeakMap();

/**
 * All that a tutor's room shows. Give its `handle` every message of the session.
 * @param {Context} context
 * @param {{embedded?: Embedded}} [options]
 * @returns {View}
 */
export function tutorView(context, { embedded } = {}) {
  const { session, signal } = context;
  const slot = new Slot(h("div", "tutor"), signal);
  const memory = remembered.get(session) ?? {};
  remembered.set(session, memory);
  let { room } = context;
  /** @type {Dealt | undefined} */
  let dealt;
  /** @type {"" | "map" | "run" | "results"} */
  let shown = "";
  /** While a run is on its way, the old screen stays. */
  let isStarting = false;
  const steps = () => memory.progress?.steps ?? [];

  /** @param {typeof shown} name @param {(context: Context) => View} create */
  function show(name, create) {
    shown = slot.el.dataset.shown = name;
    slot.show((signal) => create({ ...context, room, me: session.me, signal }));
    if (slot.el.isConnected) slot.focus();
  }

  async function dropRun() {
    if (!session.room?.match) return true;
    return (await session.request({ type: "stop" })).type === "ok" || !session.room?.match;
  }

  /** @param {Choice} [choice] Without one, the same comes again. */
  async function start(choice) {
    if (isStarting) return;
    isStarting = true;
    const isChosen =
      (await dropRun()) && (!choice || (await session.request({ type: "configure", ...choice })).type === "ok");
    const isDealt = isChosen && (await session.request({ type: "ready" })).type === "ok";
    isStarting = false;
    if (!isDealt && shown !== "results" && !room.match && !embedded) showMap();
  }

  function showMap() {
    memory.result = undefined;
    show("map", () => mapView(memory.progress, start));
  }

  const mapButton = (kind = "") =>
    !embedded && button(t("tutor.map"), async () => (await dropRun()) && shown !== "map" && showMap(), kind);

  /** @param {{dealt: Dealt, over: MatchOver}} result */
  function showResults({ dealt, over }) {
    const [own] = over.standings;
    if (dealt.settings.name === "review") return show("results", (it) => reviewResults(it, own, start, mapButton()));
    const next = embedded ? embedded.next?.(own) : following(dealt);
    const more = { map: mapButton(), modes: !embedded && modesView(start, memory.progress) };
    show("results", (context) => resultsView(context, { dealt, over, next, start, ...more }));
  }

  /** @param {Room} snapshot */
  function follow(snapshot) {
    room = snapshot;
    if (room.match || room.passing || isStarting || shown) return;
    if (memory.result?.code === room.code) showResults(memory.result);
    else if (embedded) start();
    else showMap();
  }

  /** @param {Message} message */
  function handle(message) {
    if (message.type === "room") follow(message);
    else if (message.type === "course") {
      memory.progress = message;
      if (dealt?.steps.length === 0) dealt.steps = message.steps;
    } else if (message.type === "text" && (shown !== "run" || room.match !== dealt?.text.match)) {
      const run = { text: { ...message, match: room.match ?? "" }, settings: room.settings, steps: steps() };
      [dealt, memory.result] = [run, undefined];
      const toMap = mapButton("small");
      if (room.rules === "review") show("run", (context) => reviewView(context, run, toMap));
      else show("run", (context) => runView(context, run, () => start(), toMap));
    } else if (message.type === "match_over" && dealt && message.match === dealt.text.match && !isStarting) {
      /** @type {MatchOver} */
      const over = message;
      session.request({ type: "course" });
      if (over.reason === "finished") {
        memory.result = { code: room.code, dealt, over };
        showResults(memory.result);
      } else if (embedded) start();
      else showMap();
    } else if (message.type === "error" && room.passing) follow({ ...room, passing: false });
    slot.view?.handle?.(/** @type {import("../../types.js").Message} */ (message));
  }

  session.request({ type: "course" });
  follow(room);
  return { el: slot.el, handle, focus: () => slot.focus() };
}
