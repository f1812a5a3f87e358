import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";

/** In the protocol's order: each beats the next. */
export const HANDS = ["rock", "scissors", "paper"];

/** @param {string | null | undefined} hand */
export const handName = (hand) => t(`hand.${hand ?? "none"}`);

/** @param {string} hand */
export const handImage = (hand, alt = "") => h("img", { src: new URL(`img/${hand}.svg`, import.meta.url).href, alt });

/** @param {string | null | undefined} hand */
export const handPicture = (hand) =>
  hand ? handImage(hand, handName(hand)) : h("span", { role: "img", "aria-label": handName(hand) }, "–");
