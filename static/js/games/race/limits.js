// The limits of a race to the finish line. Someone who keeps typing never sees them.
import { t } from "../../lib/i18n.js";

/** @import {StoredRun} from "./types.js" */

// The server ends a run after this long without a key.
const IDLE_MS = 60_000;
const WARNING_MS = 30_000;

/** @param {() => number} now */
export function finishLimits(now) {
  let [idleAt, endsAt] = [Infinity, Infinity];
  return {
    /** @param {StoredRun & {at: number}} go */
    start({ at, ms_left, idle_ms_left }) {
      if (idle_ms_left !== undefined) [idleAt, endsAt] = [at + idle_ms_left, at + ms_left];
    },
    stop() {
      idleAt = endsAt = Infinity;
    },
    keyPressed() {
      if (idleAt < Infinity) idleAt = now() + IDLE_MS;
    },
    /** Empty until a limit is near. */
    warning() {
      const left = Math.min(idleAt, endsAt) - now();
      if (left > WARNING_MS || left < 0) return "";
      return t(idleAt < endsAt ? "race.idle" : "race.limit", { seconds: Math.floor(left / 1000) });
    },
  };
}
