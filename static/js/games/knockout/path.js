import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { feederOf, finalOf, isOn, labelIn, pathOf, stageName } from "./stages.js";

/** @import {Bracket, Pairing} from "./types.js" */

/** @param {Bracket} bracket @param {Pairing} pairing @param {string} me */
function stepText(bracket, pairing, me) {
  const { players, wins, outcome, winner } = pairing;
  const place = 1 - players.indexOf(me);
  const rival = players[place];
  const values = { name: labelIn(bracket, rival), score: `${wins?.[me]} : ${wins?.[rival ?? ""]}` };
  if (winner === me) return t(`path.won_${outcome}`, values);
  if (outcome === "finished") return t("path.lost", values);
  if (bracket.quitters.includes(me)) return t("path.left");
  if (outcome) return t("path.abandoned", values);
  if (rival) return t("path.against", values);
  const feeder = feederOf(bracket, pairing, place);
  const [first, second] = feeder.players.map((player) => labelIn(bracket, player));
  return isOn(feeder) ? t("path.winner_of", { first, second }) : t("path.undecided");
}

/** One player's way through the bracket, and the stages still ahead. @param {Bracket} bracket @param {string} me */
export function pathView(bracket, me) {
  const path = pathOf(bracket, me);
  const last = path.at(-1);
  if (!last) return undefined;
  const steps = Array.from({ length: last.outcome ? last.stage : finalOf(bracket).stage }, (_, index) => {
    const pairing = path[index];
    const state = !pairing ? "ahead" : pairing.winner === me ? "through" : pairing.outcome ? "out" : "now";
    const text = pairing && h("span", {}, stepText(bracket, pairing, me));
    return h("li", state, h("b", {}, stageName(bracket, index + 1)), " ", text);
  });
  return h("section", "path card", h("h2", {}, t("path.title")), h("ol", {}, ...steps));
}
