import { nameOf, t } from "../../lib/i18n.js";
import { CROWD, lanesView } from "../typing/lanes.js";
import { WORDS_BACK } from "./draft.js";

/** @import {Room} from "../../types.js" */
/** @import {Course} from "./draft.js" */
/** @import {Context, Racer} from "./types.js" */

// The first word alone would give a wild speed.
const SHORTEST_MS = 1000;
// A racer not heard of for this long has paused, and their speed falls.
const PAUSE_MS = 3000;

/** @param {number} score @param {number} ms @param {string} [unit] */
export const speedOf = (score, ms, unit) => (score * 60_000) / Math.max(1, ms) / (unit === "cpm" ? 1 : 5);

/** How a run ended, where the end of its time is no failure. @param {string} reason @param {boolean} timed */
export const endingOf = (reason, timed) => (timed && reason === "timeout" ? "time_up" : reason);

/** Where everyone is, and their lanes. @param {Context} context */
export function racersView({ me, room }) {
  const { seconds = 0, unit = "wpm" } = room.settings;
  const lanes = lanesView([1], me);
  /** In the order that `lanes` messages count in. @type {Racer[]} */
  let all = [];
  let seats = new Map(room.players.map((seat) => [seat.id, seat]));
  /** How far along the text each word starts, and last its length. */
  let starts = [0];
  /** A wide screen shows more words than one message covers. @type {Map<string, {furthest: number, wrong: number[]}>} */
  const known = new Map();

  /** @param {Racer | undefined} racer @param {{n: number, score: number, ms: number, wrong?: number[]}} news */
  function advance(racer, { n, score, ms, wrong: latest = [] }) {
    if (!racer) return;
    const before = known.get(racer.player) ?? { furthest: 0, wrong: [] };
    const furthest = Math.max(before.furthest, n);
    const wrong = [...before.wrong.filter((word) => word < furthest - WORDS_BACK).slice(-WORDS_BACK), ...latest];
    known.set(racer.player, { furthest, wrong });
    Object.assign(racer, { n, score, ms, wrong });
  }

  /** @param {Racer} racer @param {number} elapsed */
  function speed({ score, ms, reason }, elapsed) {
    const exact = speedOf(score, reason ? ms : Math.max(SHORTEST_MS, ms, elapsed - PAUSE_MS), unit);
    // By way of the server's tenths, to agree with the results.
    return Math.round(Number(exact.toFixed(1)));
  }

  return {
    el: lanes.el,
    speed,
    advance,
    all: () => all,
    /** @param {string} player */
    find: (player) => all.find((racer) => racer.player === player),
    /** @param {Course} course */
    measure(course) {
      starts = [0];
      for (const index of course.words.keys()) starts.push(starts[index] + course.worth(index));
    },
    /** @param {Room} room */
    snapshot({ state, players }) {
      seats = new Map(players.map((seat) => [seat.id, seat]));
      const unstarted = players.map(({ id, label }) => ({ player: id, label, n: 1, score: 0, ms: 0, reason: null }));
      all = state.length > 0 ? /** @type {Racer[]} */ (state).map((racer) => ({ ...racer })) : unstarted;
      for (const racer of all) advance(racer, racer);
    },
    /** @param {number} elapsed */
    draw(elapsed) {
      // A timed race has no length, so the leader runs with the clock and the others in proportion.
      const leading = Math.max(1, ...all.map(({ score }) => score));
      const whole = seconds ? leading / Math.min(1, Math.max(1, elapsed) / (seconds * 1000)) : starts.at(-1) || 1;
      lanes.draw(
        all.map((racer) => {
          const seat = seats.get(racer.player);
          const { player, label, n, score, ms, reason } = racer;
          // A skipped word brings the finish line nearer, though it scores nothing.
          const way = seconds ? score : (starts[n - 1] ?? 0);
          const pace = speed(racer, elapsed);
          return {
            ...{ player, label, score, ms, hits: score, done: 0, share: way / whole },
            name: nameOf(seat ?? racer),
            reason: reason && endingOf(reason, seconds > 0),
            // A tile has no room for the unit.
            figure: all.length > CROWD ? `${pace}` : t(`race.${unit}`, { speed: pace }),
            away: !seat?.connected,
            ghost: seat?.bot === "ghost",
          };
        }),
      );
    },
  };
}
