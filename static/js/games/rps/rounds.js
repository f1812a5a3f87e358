import { h, setText, showName } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { handPicture } from "./hands.js";

/** @import {PlayedRound} from "./types.js" */

/**
 * Whether the computer played the hand that it had committed to. Plain HTTP has no WebCrypto.
 * @param {PlayedRound} round
 * @param {string} computer
 */
async function checkCommitment({ hands, commit, nonce }, computer) {
  if (!crypto.subtle) return "unchecked";
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${hands[computer]}:${nonce}`));
  const hex = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex === commit ? "kept" : "broken";
}

/**
 * The rounds so far, and whether the computer kept its commitments.
 * @param {PlayedRound[]} rounds
 * @param {{id: string, name: string, bot?: string}[]} sides
 */
export function historyView(rounds, sides) {
  const items = rounds.map(({ round, hands, winner }) =>
    h(
      "li",
      {},
      h("small", "muted", t("rps.round", { round })),
      h("div", "hands", ...sides.map(({ id }) => h("span", id === winner ? "won" : "", handPicture(hands[id])))),
      showName(h("bdi"), sides.find(({ id }) => id === winner)?.name ?? t("rps.draw")),
    ),
  );
  const fairness = h("p", "fairness muted");
  const computer = sides.find(({ bot }) => bot)?.id;
  if (computer) {
    Promise.all(rounds.map((round) => checkCommitment(round, computer))).then((checks) => {
      const verdict = ["broken", "unchecked"].find((bad) => checks.some((check) => check === bad)) ?? "kept";
      fairness.dataset.verdict = verdict;
      setText(fairness, t(`commit.${verdict}`));
    });
  }
  const attributes = { class: "card stack", hidden: rounds.length === 0 };
  return h("section", attributes, h("h2", {}, t("rps.history")), h("ol", "history", ...items), computer && fairness);
}

/**
 * A player is on the left. Anyone else sees the seats in their order, which tells nothing of who will win.
 * @template {{id: string}} Side
 * @param {Side[]} sides
 * @param {import("./types.js").Context} context
 */
export function leftToRight(sides, { room, me, session }) {
  const place = (/** @type {Side} */ { id }) =>
    session && id === me ? -2 : room.players.findIndex((seat) => seat.id === id);
  return [...sides].sort((a, b) => place(a) - place(b));
}

/** The rounds of the match that this tab saw last, for its results. */
export const seen = { match: "", rounds: /** @type {PlayedRound[]} */ ([]) };
