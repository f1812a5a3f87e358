import { h } from "../../lib/dom.js";
import { nameOf, t, tOr } from "../../lib/i18n.js";
import { podiumView, standingsTable } from "../../ui/standings.js";
import { handPicture } from "../rps/hands.js";
import { seen } from "../rps/rounds.js";
import { bracketView } from "./bracket.js";
import { pathView } from "./path.js";
import { finalOf } from "./stages.js";

/** @import {Bracket, Context, MatchOver, Standing} from "./types.js" */

const PODIUM = ["champion", "final", "semifinal"];

/** @param {Standing} standing */
const reached = ({ stage = "" }) => tOr(`reached.${stage}`, t("stage.last", { count: stage.replace("last_", "") }));

/** The results follow the last round at once, so its hands are shown here. @param {Bracket} bracket @param {string} match */
function decidingHands(bracket, match) {
  const { players, outcome, winner } = finalOf(bracket);
  const last = seen.match === match && outcome === "finished" ? seen.rounds.at(-1) : undefined;
  return last && last.winner === winner && players.every((player) => player && player in last.hands) ? last.hands : {};
}

/** @param {Standing[]} standings @param {Record<string, string | null>} hands */
const stepsOf = (standings, hands) =>
  PODIUM.map((stage) => {
    const there = standings.filter((standing) => standing.stage === stage && standing.podium);
    if (there.length === 0) return undefined;
    const badge = there[0].player in hands && handPicture(hands[there[0].player]);
    return { names: there.map(nameOf), caption: t(`podium.${stage}`), badge };
  });

/** @param {Bracket} bracket */
function finalText(bracket) {
  const { players, wins, winner = "", outcome } = finalOf(bracket);
  const loser = players.find((player) => player !== winner) ?? "";
  if (outcome !== "finished") return t("knockout.unopposed");
  return t("knockout.final", { name: bracket.labels[loser], score: `${wins?.[winner]} : ${wins?.[loser]}` });
}

/** @param {Context} context @param {MatchOver} over */
export function results(context, { match, standings, winner, reason, bracket: duels = [], quitters = [] }) {
  const me = context.session ? context.me : "";
  const bracket = { duels, quitters, labels: Object.fromEntries(standings.map((it) => [it.player, nameOf(it)])) };
  const heads = [t("knockout.reached"), t("knockout.duels_won")];
  const table = standingsTable(standings, me, heads, (standing) => [reached(standing), String(standing.score)]);
  const title = !winner ? "knockout.no_champion" : winner === me ? "knockout.you_champion" : "knockout.champion";
  const steps = stepsOf(standings, decidingHands(bracket, match));
  return {
    title: t(title, { name: bracket.labels[winner ?? ""] }),
    summary: winner ? finalText(bracket) : t(`knockout.${reason}`),
    el: h(
      "div",
      "knockout",
      // A series ends on a podium of its own, and two would be taken for each other.
      !context.room.series && steps.some(Boolean) && podiumView(t("knockout.podium"), steps),
      pathView(bracket, me),
      duels.length > 0 && bracketView(bracket, me).el,
      h("section", "card stack", h("h2", {}, t("results.standings")), table),
    ),
  };
}
