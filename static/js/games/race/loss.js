import { t } from "../../lib/i18n.js";
import { loadRun } from "./run.js";

/**
 * Says how much of what this tab typed the server never got. It is empty if nothing is missing.
 * @param {string} match
 * @param {import("../typing/types.js").Standing} own
 */
export function lossNote(match, { score, reason, untrusted }) {
  // A run that is stopped or left may end while the word in hand is waiting to be sent, which is no news.
  const count = untrusted === "cut_off" || reason === "timeout" ? (loadRun(match).earned ?? 0) - score : 0;
  return count > 0 ? t("race.lost", { count }) : "";
}
