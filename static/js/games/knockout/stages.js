// Questions about a bracket.
import { shownName, t, tOr } from "../../lib/i18n.js";

/** @import {Bracket, Pairing} from "./types.js" */

/** @param {Bracket} bracket */
export const finalOf = ({ duels }) => duels[duels.length - 1];

/** @param {Bracket} bracket @param {number} stage */
export function stageName(bracket, stage) {
  const count = 2 << (finalOf(bracket).stage - stage);
  return tOr(`stage.${count}`, t("stage.last", { count }));
}

/** A player's duels so far, from the first stage on. @param {Bracket} bracket @param {string} player */
export const pathOf = ({ duels }, player) => duels.filter(({ players }) => players.includes(player));

/** The duel that fills one of the two places of another. @param {Bracket} bracket @param {Pairing} pairing @param {number} place */
export const feederOf = ({ duels }, { duel }, place) => duels[2 * duel + place - duels.length - 1];

/** Whether it is being played, or about to be. @param {Pairing} pairing */
export const isOn = ({ wins, outcome }) => Boolean(wins && !outcome);

/** @param {import("./types.js").Bracket} bracket @param {string | null | undefined} player */
export const labelIn = ({ labels }, player) => shownName(labels[player ?? ""] ?? "");
