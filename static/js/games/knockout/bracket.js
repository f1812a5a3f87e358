import { h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { feederOf, finalOf, isOn, labelIn, stageName } from "./stages.js";

/** @import {Bracket, Pairing} from "./types.js" */

// While play goes on, stages before the last four give up their room once they are decided.
const ALWAYS_SHOWN = 4;

/** @param {number} duel @param {string} me @param {(duel: number) => void} [follow] */
function tieView(duel, me, follow) {
  const rows = [0, 1].map(() => ({ name: h("bdi"), score: h("b") }));
  const lines = rows.map(({ name, score }) => h("span", {}, name, " ", score, " "));
  const box = follow ? h("button", { class: "tie", onclick: () => follow(duel) }, ...lines) : h("p", "tie", ...lines);
  return {
    el: h("li", {}, box),
    /** @param {Bracket} bracket */
    update(bracket) {
      const pairing = bracket.duels[duel];
      const { players, wins, outcome, winner } = pairing;
      box.classList.toggle("on", isOn(pairing));
      if (follow) box.toggleAttribute("disabled", !isOn(pairing));
      for (const [place, player] of players.entries()) {
        const left = player !== null && player !== winner && bracket.quitters.includes(player);
        const empty = outcome === "bye" ? "bye" : feederOf(bracket, pairing, place)?.outcome ? "nobody" : "undecided";
        const name = player ? labelIn(bracket, player) : t(`knockout.${empty}`);
        const state = !player ? "vacant" : player === winner ? "through" : outcome || left ? "out" : "";
        lines[place].className = player === me ? `${state} mine` : state;
        lines[place].title = player ? name : "";
        setText(rows[place].name, name);
        setText(rows[place].score, left ? t("knockout.left") : String((player && wins?.[player]) ?? ""));
      }
    },
  };
}

/**
 * The whole tree, with its two halves meeting at the final.
 * @param {Bracket} first
 * @param {string} me
 * @param {(duel: number) => void} [follow] Given while the knockout is under way.
 */
export function bracketView(first, me, follow) {
  const stages = finalOf(first).stage;
  const ties = first.duels.map(({ duel }) => tieView(duel, me, follow));
  const sections = Array.from({ length: stages }, (_, index) => {
    const title = stageName(first, index + 1);
    const items = first.duels.filter(({ stage }) => stage === index + 1).map(({ duel }) => ties[duel].el);
    /** @param {string} side @param {number} order @param {HTMLElement[]} own */
    const column = (side, order, own) => {
      const el = h("div", `column ${side}`, h("p", { "aria-hidden": "true" }, title), h("ul", {}, ...own));
      el.style.order = String(order);
      return el;
    };
    const [half, away] = [items.length / 2, stages - index];
    const columns =
      away === 1
        ? [column("centre", 0, items)]
        : [column("near", -away, items.slice(0, half)), column("far", away, items.slice(half))];
    return h("div", "tier", h("h2", {}, title), ...columns);
  });
  const el = h("section", { class: "bracket card", "aria-label": t("knockout.bracket") }, ...sections);
  el.classList.toggle("live", Boolean(follow));

  /** @param {Bracket} bracket */
  function update(bracket) {
    for (const tie of ties) tie.update(bracket);
    const earliest = bracket.duels.find(({ outcome }) => !outcome)?.stage ?? stages;
    const from = follow ? Math.max(1, Math.min(earliest, stages - ALWAYS_SHOWN + 1)) : 1;
    for (const [index, section] of sections.entries()) {
      const named = bracket.duels.some(({ stage, players }) => stage === index + 1 && players.some(Boolean));
      section.classList.toggle("named", named);
      section.classList.toggle("past", index + 1 < from);
    }
    el.dataset.stages = String(stages - from + 1);
  }
  update(first);
  return {
    el,
    update,
    updateOne: (/** @type {Bracket} */ bracket, /** @type {Pairing} */ { duel }) => ties[duel].update(bracket),
  };
}
