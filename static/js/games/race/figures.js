// Each racer's figure: a keycap on legs, with a colour and a headpiece of its own.
import { h } from "../../lib/dom.js";
import { tab } from "../../lib/storage.js";

/** @import {Room} from "../../types.js" */

/** @typedef {[top: number, colour: number]} Look */

// Drawn behind the cap, whose upper edge is at 22 on a square of 64.
const TOPS = [
  "M14 28 15 6l15 17zM50 28 49 6 34 23z", // a cat's ears
  "M21 24C12 -3 31 -5 29 24zM35 24C35 -3 56 0 43 24z", // a rabbit's ears
  "M19 24 32 6l13 18zM32 1.5a3.5 3.5 0 1 0 .1 0z", // a party hat
  "M32 24V15C22 18 16 13 15 6c9-2 16 1 17 9 1-9 9-13 18-11-1 9-8 13-18 11z", // a sprout
  "M15 12a8.5 8.5 0 1 0 .1 0zM49 12a8.5 8.5 0 1 0 .1 0z", // a bear's ears
  "M21 18V3h22v15zM11 17h42v6H11z", // a top hat
  "M15 32C3 27 2 15 7 7c2 10 7 14 16 15zM49 32c12-5 13-17 8-25-2 10-7 14-16 15z", // horns
  "M18 24 13 10l11 5 1-13 9 11 7-9 4 20z", // a crest
  "M32 16 15 6v19zM32 16 49 6v19zM32 12a4 4 0 1 0 .1 0z", // a bow
  "M22 24C24 16 22 9 18 4c14 1 24 8 27 20z", // a fin
  "M20 24a12 11 0 0 1 24 0zM32 13V7M32 7C22 0 14 3 14 7s8 5 18 0c10-7 18-4 18 0s-8 5-18 0z", // a propeller
  "M32 2l3.5 7 7.5 1-5.5 5.5 1.5 8-7-4-7 4 1.5-8L21 10l7.5-1z", // a star
];
const AERIAL = "M32 23V12M32 4a4 4 0 1 0 .1 0zM3 33h8v13H3zM53 33h8v13h-8z";
const CAP = "M17 22h30q5 0 6 5l4 26q1 8-7 8H14q-8 0-7-8l4-26q1-5 6-5z";
const KEY_TOP = "M20 25h24q5 0 5.5 5l1 15q0 6-6 6h-25q-6 0-6-6l1-15q.5-5 5.5-5z";
const EYES = "M28 33v4M41 33v4";
const VISOR = "M25 35h19";
const SMILE = "M30 43q4.5 4 9 0";
const COLOURS = 6;

/** @param {string} tag @param {Record<string, string>} attributes @param {Element[]} children */
export function svg(tag, attributes, ...children) {
  const el = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) el.setAttribute(name, value);
  el.append(...children);
  return el;
}

/**
 * The look that a player's id gives, or else the next one that the fewest others have.
 * @param {string} player
 * @param {Look[]} taken
 * @returns {Look}
 */
function freeLook(player, taken) {
  const hash = [...player].reduce((sum, char) => (sum * 31 + char.charCodeAt(0)) % 1_000_003, 0);
  /** @param {number} count @param {number} first @param {(choice: number) => number} users */
  const rarest = (count, first, users) =>
    Array.from({ length: count }, (_, offset) => (first + offset) % count).reduce((best, choice) =>
      users(choice) < users(best) ? choice : best,
    );
  const top = rarest(TOPS.length, hash, (choice) => taken.filter((look) => look[0] === choice).length);
  const users = (/** @type {number} */ choice) =>
    taken.reduce((sum, look) => sum + (look[1] !== choice ? 0 : look[0] === top ? taken.length : 1), 0);
  return [top, rarest(COLOURS, Math.floor(hash / TOPS.length), users)];
}

/**
 * The figures in a room. They are handed out in the order of the seats, so that all screens agree, and the tab
 * remembers them, so that nobody's changes when another leaves.
 * @param {Room} room A replay's has no code, and its seats are in another order.
 */
export function figuresOf({ code, players }) {
  const kept = /** @type {{code: string, looks: [string, Look][]} | null} */ (tab.get("figures"));
  const present = new Set(players.map(({ id }) => id));
  const looks = new Map(kept?.code === code ? kept.looks.filter(([id]) => present.has(id)) : []);
  /** @param {string} player */
  function lookOf(player) {
    const look = looks.get(player) ?? freeLook(player, [...looks.values()]);
    looks.set(player, look);
    return look;
  }
  /** @param {Iterable<string>} ids */
  function seat(ids) {
    for (const id of ids) lookOf(id);
    if (code) tab.set("figures", { code, looks: [...looks] });
  }
  if (code) seat(present);

  return {
    seat,
    /** The class that sets `--colour`. @param {string} player */
    colour: (player) => `colour-${lookOf(player)[1]}`,
    /** @param {{player: string, bot?: string}} racer */
    draw({ player, bot }) {
      const [top, colour] = lookOf(player);
      const isComputer = bot === "rival";
      const parts = {
        headpiece: isComputer ? AERIAL : bot === "ghost" ? "" : TOPS[top],
        body: CAP,
        shade: CAP,
        "key-top": KEY_TOP,
        eyes: isComputer ? VISOR : EYES,
        smile: SMILE,
      };
      const paths = Object.entries(parts).map(([name, d]) => svg("path", { class: name, d }));
      const attributes = { class: `mascot colour-${colour}`, "aria-hidden": "true", "data-bot": bot };
      return h("span", attributes, svg("svg", { viewBox: "0 0 64 64" }, ...paths));
    },
  };
}

/** @typedef {ReturnType<typeof figuresOf>} Figures */
