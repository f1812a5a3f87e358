// The track: a row of keys for each racer, whose figure presses them down on the way to the flag.
import { h, keyedList, setText, showName } from "../../lib/dom.js";
import { t, tOr } from "../../lib/i18n.js";
import { LAST_STRETCH } from "./racers.js";

/** @import {Figures} from "./figures.js" */
/** @import {Runner} from "./types.js" */

const KEYS = 25;
const CALL_MS = 2200;

/** A row of keys, and what moves along it. @param {Node[]} riders */
export function roadView(...riders) {
  const keys = Array.from({ length: KEYS }, (_, index) => h("i", index >= LAST_STRETCH * KEYS ? "stretch" : ""));
  const mover = h("span", "mover", ...riders);
  const el = h("span", { class: "road", "aria-hidden": "true" }, h("span", "keys", ...keys), mover);
  let pressed = 0;
  return {
    el,
    /** @param {number} share */
    moveTo(share) {
      mover.style.translate = `${(100 * share).toFixed(1)}%`;
      el.classList.toggle("far", share > 0.5);
      const count = Math.floor(share * KEYS);
      for (const key of keys.slice(Math.min(count, pressed), Math.max(count, pressed))) {
        key.classList.toggle("down", count > pressed);
      }
      pressed = count;
    },
  };
}

/** @param {Runner} first @param {Figures} figures @param {string} me */
function laneView(first, figures, me) {
  const [rank, name, state, speed] = [h("b", "rank"), h("bdi", "name"), h("small", "state"), h("small", "score")];
  const call = h("span", { class: "call", hidden: true });
  const road = roadView(figures.draw(first), call);
  const progress = h("span", "unseen");
  const about = h("span", "about", name, h("span", "facts", state, speed));
  const el = h("li", `race-lane ${figures.colour(first.player)}`, rank, about, progress, road.el);
  el.classList.toggle("me", first.player === me);
  let timer = 0;
  return {
    el,
    /** Shows a few words beside the figure for a moment. @param {string} words */
    say(words) {
      setText(call, words);
      call.hidden = !words;
      clearTimeout(timer);
      timer = setTimeout(() => Object.assign(call, { hidden: true }), CALL_MS);
    },
    /** @param {Runner} runner */
    update(runner) {
      const { share, reason } = runner;
      road.moveTo(share);
      Object.assign(el.dataset, { reason: reason ?? "", rank: runner.rank, team: runner.team ?? "" });
      el.classList.toggle("running", runner.moving);
      el.classList.toggle("closing", share >= LAST_STRETCH);
      setText(rank, runner.rank ? String(runner.rank) : "");
      showName(name, runner.name);
      setText(speed, runner.pace);
      setText(state, reason ? tOr(`reason.${reason}`, reason) : runner.away ? t("seat.away") : "");
      setText(progress, t("race.way", { percent: Math.floor(share * 20) * 5 }));
    },
  };
}

/** Those who have no lane of their own, as keys without a name. */
function packView() {
  const [label, count] = [h("b"), h("small", "facts")];
  const road = h("span", { class: "road", "aria-hidden": "true" });
  const el = h("div", { class: "pack", hidden: true }, h("span", "about", label, count), road);
  const update = keyedList(
    road,
    (/** @type {Runner} */ { player }) => player,
    () => {
      // By chance, or the place or the colour would tell whose it is.
      const key = h("i", `colour-${Math.floor(Math.random() * 6)}`);
      key.style.setProperty("--depth", Math.random().toFixed(2));
      const mover = h("span", "mover", key);
      return { el: mover, update: ({ share }) => mover.style.setProperty("translate", `${(100 * share).toFixed(1)}%`) };
    },
  );
  return {
    el,
    /** @param {Runner[]} runners */
    draw(runners) {
      el.hidden = runners.length === 0;
      const finished = runners.filter(({ reason }) => reason === "cleared").length;
      setText(label, t("race.pack", { count: runners.length }));
      setText(count, finished > 0 ? t("race.pack_finished", { count: finished }) : "");
      update(runners);
    },
  };
}

/** @param {Figures} figures @param {string} me */
export function trackView(figures, me) {
  const list = h("ul", { "aria-label": t("typing.racers") });
  const pack = packView();
  const sign = h("b", { class: "stretch-sign", "aria-hidden": "true" }, t("race.last_stretch"));
  const el = h("div", "racetrack", sign, list, pack.el);
  /** @type {Map<string, ReturnType<typeof laneView>>} */
  const lanes = new Map();
  const update = keyedList(
    list,
    (/** @type {Runner} */ { player }) => player,
    (first) => {
      const lane = laneView(first, figures, me);
      lanes.set(first.player, lane);
      return lane;
    },
  );

  return {
    el,
    /** Returns whether the racer has a lane. @param {string} player @param {string} words */
    say(player, words) {
      const lane = lanes.get(player);
      lane?.say(words);
      return Boolean(lane?.el.isConnected);
    },
    /** @param {Runner[]} named Each has a lane. @param {Runner[]} [others] They run in a pack. */
    draw(named, others = []) {
      el.hidden = named.length === 0;
      el.style.setProperty("--lanes", String(named.length + Number(others.length > 0)));
      el.classList.toggle(
        "closing",
        named.some(({ share, reason }) => share >= LAST_STRETCH && !reason),
      );
      update(named);
      pack.draw(others);
    },
  };
}
