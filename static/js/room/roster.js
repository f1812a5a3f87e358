// Who is in a room, and how its host removes someone or lets them back in.

import { button, h, keyedList, setText, showName } from "../lib/dom.js";
import { nameOf, t } from "../lib/i18n.js";
import { device } from "../lib/storage.js";
import { byTally, contenders, hosts, isClass, placeInLine } from "../net/seats.js";
import { announce } from "../ui/notices.js";
import { tallyOf } from "../ui/standings.js";

/** @import {Game, LiveContext, Room, Seat, Session, View} from "../types.js" */

/** @typedef {Partial<Seat> & {id: string, label: string}} Member */

// Beyond this many, players are shown as small tiles and arrivals are not read aloud.
const CROWD = 8;

/** The scores of different games do not add up, and points would show a class who is last. @param {Room} room @param {Game} game */
export const showsPoints = (room, game) => Boolean(game.points) && !(room.mixed || room.last_game || isClass(room));

/**
 * Who is in the room.
 * @param {LiveContext} context
 * @param {Game} game
 * @param {(seat: Seat) => unknown} isShownElsewhere
 * @returns {View}
 */
export function rosterView({ session, me, room }, game, isShownElsewhere) {
  const title = h("h2");
  const list = h("ul", "roster");
  const plays = () => room.players.some(({ id }) => id === me) || placeInLine(room, me) > 0;
  const role = button("", () => session.request({ type: "join", code: room.code, watch: plays() }), "small quiet");

  const update = keyedList(
    list,
    (/** @type {Member} */ member) => member.id,
    ({ id }) => {
      const [label, tags, state] = [h("bdi"), h("small", "muted"), h("span", "state")];
      const remove = button("×", () => removeMember(session, id));
      remove.className = "remove";
      const el = h("li", id === me ? "me" : "", h("span", "who", label, tags), state, remove);
      return {
        el,
        update(member) {
          const { connected, ready, bot } = member;
          const rivals = contenders(room);
          const tally = rivals.length > 1 && tallyOf(member, showsPoints(room, game));
          showName(label, nameOf(member));
          setText(
            tags,
            [id === me && t("you"), hosts(room, id) && t(isClass(room) ? "class.teacher" : "host"), tally]
              .filter(Boolean)
              .join(" · "),
          );
          const place = placeInLine(room, id);
          const unseated = place === 0 ? "watching" : place === 1 ? "next" : "in_line";
          const kind = connected === undefined ? unseated : !connected ? "away" : ready ? "ready" : "here";
          el.dataset.state = kind;
          el.classList.toggle(
            "leads",
            Boolean(member.wins) && rivals.every(({ wins = 0 }) => wins <= (member.wins ?? 0)),
          );
          setText(state, kind === "here" ? "" : t(`seat.${kind}`));
          remove.hidden = !hosts(room, me) || hosts(room, id) || Boolean(bot);
          remove.setAttribute("aria-label", t("lobby.remove", { name: member.label }));
        },
      };
    },
  );

  return {
    el: h("section", "people", h("div", "row spread", title, role), list),
    handle(message) {
      if (message.type !== "room") return;
      const known = new Set([...room.players, ...room.watchers].map(({ id }) => id));
      room = message;
      const line = (room.next_up ?? []).flatMap((next) => room.watchers.filter(({ id }) => id === next));
      const players = [...room.players, ...line];
      for (const seat of players.length > CROWD ? [] : players) {
        if (!known.has(seat.id)) announce(t("lobby.joined", { name: nameOf(seat) }));
      }
      setText(title, t("players", { count: players.length }));
      const isFull = room.players.length >= game.seats;
      setText(role, t(plays() ? "lobby.watch" : isFull ? "lobby.line_up" : "lobby.sit"));
      role.hidden = !plays() && isFull && Boolean(room.strangers);
      list.classList.toggle("crowd", room.players.length + room.watchers.length > CROWD);
      const seats = room.players.filter((seat) => !isShownElsewhere(seat));
      const watchers = room.watchers.filter((it) => !line.includes(it));
      update([...byTally(seats, showsPoints(room, game)), ...line, ...watchers]);
    },
  };
}

/** @typedef {{code: string, lesson?: number, id: string, label: string}} Removed */

const MOST_REMEMBERED = 200;
const OFFER_MS = 15_000;

/** The server tells nobody who is barred, so the host's browser remembers. @returns {Removed[]} */
function remembered() {
  const stored = device.get("removed");
  const whole = (/** @type {Partial<Removed> | null} */ it) =>
    [it?.code, it?.id, it?.label].every((value) => typeof value === "string");
  return Array.isArray(stored) ? stored.filter(whole) : [];
}

/** @param {string} code @param {string} id */
const without = (code, id) => remembered().filter((it) => it.code !== code || it.id !== id);

/** Newest first. In a class, only those of this lesson. @param {Room} room */
export const removedFrom = ({ code, lesson }) => remembered().filter((it) => it.code === code && it.lesson === lesson);

/** Removals end with their lesson, and their names must not stay in the browser. @param {string} code @param {number} [lesson] The one under way. */
export function dropEndedRemovals(code, lesson) {
  const current = remembered().filter((it) => it.code !== code || (lesson !== undefined && it.lesson === lesson));
  if (current.length < remembered().length) device.set("removed", current);
}

/** @param {Session} session @param {Removed} removed */
export async function readmit(session, { code, id }) {
  document.getElementById("undo")?.remove();
  if (session.room?.code !== code) return;
  const answer = await session.request({ type: "readmit", player: id });
  if (answer.type === "ok") device.set("removed", without(code, id));
}

/** @param {Session} session @param {string} id */
export async function removeMember(session, id) {
  const { code = "", lesson, players = [], watchers = [] } = session.room ?? {};
  const label = [...players, ...watchers].find((member) => member.id === id)?.label;
  if (!label) return;
  const removed = { code, lesson, id, label };
  // Noted first, since the page may be closed before the answer comes.
  device.set("removed", [removed, ...without(code, id)].slice(0, MOST_REMEMBERED));
  const answer = await session.request({ type: "remove", player: id });
  if (answer.type === "error") return device.set("removed", without(code, id));
  // The teacher's box has its own list of them.
  if (document.querySelector("dialog[open]")) return;
  const undo = button(t("class.undo"), () => readmit(session, removed), "small");
  const offer = h("div", { id: "undo", class: "card row", role: "status" }, t("class.removed", { name: label }), undo);
  document.getElementById("undo")?.remove();
  document.querySelector(".room")?.append(offer);
  setTimeout(() => offer.remove(), OFFER_MS);
}
