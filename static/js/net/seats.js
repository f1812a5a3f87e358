// Who sits where: this tab's place, and questions about a room's snapshot.
import { tab } from "../lib/storage.js";
import { randomLabel } from "./person.js";

/** @import {Command, Queue, Room, Watcher} from "../types.js" */

/** @param {Room} room */
export const isClass = (room) => room.class_name !== undefined;

/** @param {Room | undefined} room @param {string} player */
export const teaches = (room, player) => Boolean(room?.teachers?.includes(player));

/** Every teacher of a class has a host's powers, and among strangers nobody has. @param {Room} room @param {string} player */
export const hosts = (room, player) =>
  isClass(room) ? teaches(room, player) : room.host === player && !room.strangers;

/** @param {Room} room @param {string} me */
export const seatOf = (room, me) => room.players.find(({ id }) => id === me);

/** The other people who have a seat, here or away. @param {Room} room @param {string} me */
export const company = (room, me) => room.players.filter(({ id, bot }) => id !== me && !bot);

const NAMED_IN_CLASS = 5;

/** A class names its first five, and never more than half, so that nobody is seen to be last. @param {number} count */
export const namedPlaces = (count) => Math.max(1, Math.min(NAMED_IN_CLASS, Math.floor(count / 2)));

/**
 * The rows of a ranking that a screen may show. In a class they are the leaders, and the viewer's own with a rank of 0.
 * @template {{player: string, rank: number}} Row
 * @param {Row[]} rows The first first.
 * @param {Room} room
 * @param {string} me
 */
export function shownRanking(rows, room, me) {
  if (!isClass(room)) return rows;
  const last = rows.at(-1)?.rank;
  const leaders = rows.slice(0, namedPlaces(rows.length)).filter(({ rank }) => rank === 1 || rank !== last);
  const own = rows.filter((row) => row.player === me && !leaders.includes(row));
  return [...leaders, ...own.map((row) => ({ ...row, rank: 0 }))];
}

/** Whether this is the room of someone who plays alone, and has invited nobody. @param {Room} room */
export const isSolo = ({ players, watchers, keep, listed, strangers }) =>
  !(keep || listed || strangers) && watchers.length === 0 && players.filter(({ bot }) => !bot).length === 1;

/** A watcher's place in the line for a seat, from 1, or 0 for someone who is not in it. @param {Room} room @param {string} id */
export const placeInLine = ({ next_up = [] }, id) => next_up.indexOf(id) + 1;

/** How many people have come to play, seated or in line. @param {Room} room */
export const headcount = ({ players, next_up = [] }) => players.filter(({ bot }) => !bot).length + next_up.length;

/** Everyone whom the tally counts. @param {Room} room @returns {Watcher[]} */
export const contenders = (room) => [
  ...room.players,
  ...room.watchers.filter(({ id, wins }) => wins || placeInLine(room, id)),
  ...(room.absent ?? []),
];

/** @template {Watcher} Member @param {Member[]} members @param {boolean} withPoints Whether points break a tie. */
export const byTally = (members, withPoints) =>
  [...members].sort((a, b) => (b.wins ?? 0) - (a.wins ?? 0) || (withPoints ? (b.points ?? 0) - (a.points ?? 0) : 0));

/** The server tells the tabs of a browser apart by this. A reload keeps it, and a duplicated tab has the same. */
export function seatLabel() {
  if (!/^\w{1,32}$/.test(tab.text("seat"))) takeNewSeat();
  return tab.text("seat");
}

export const takeNewSeat = () => tab.set("seat", randomLabel());

/** What takes this tab back into a room, in the role that it had there. @param {string} code @returns {Command} */
export function rejoinCommand(code) {
  const join = { type: "join", code, watch: tab.text("watching") === code, as_teacher: tab.text("teaching") === code };
  // A laptop that wakes up at home must not open the class.
  return join.as_teacher ? { ...join, begins_lesson: false } : join;
}

/** Whether a command asks for nothing but the place that this tab had in that room. @param {Command} command @param {string} code */
export function isRejoin(command, code) {
  const before = rejoinCommand(code);
  const isSameRole = ["watch", "as_teacher"].every((field) => Boolean(command[field]) === before[field]);
  return command.type === "join" && command.code === code && isSameRole;
}

/** Where this tab is, and who it is there. Its role and its queue outlast a reload. */
export class Place {
  /** The id of the browser's person. */
  person = "";
  /** This tab's id in its room, or in the last one. It is not the person's if another of their tabs has that. */
  me = "";
  /** This tab's name in its room. It is empty in a class, where names are picked from a list. */
  name = "";
  /** @type {Room | undefined} */
  room;
  /** The last snapshot, which stays on the screen while a lapsed seat is taken again. @type {Room | undefined} */
  lastRoom;
  /** @type {Queue | undefined} */
  queue;

  get isGuest() {
    return Boolean(this.room) && this.me !== this.person;
  }

  /** @param {string} person */
  welcome(person) {
    if (person !== this.person) this.me = person;
    this.person = person;
  }

  /** @param {Room} room @param {Command} [asked] The command that is leading there. */
  show(room, asked) {
    // Whoever waited in the queue is let in before there is a snapshot, and so gets none with `you`.
    if (room.you || room.code !== this.room?.code) this.me = room.you ?? this.person;
    const isMe = (/** @type {{id: string}} */ { id }) => id === this.me;
    const watcher = room.watchers.find(isMe);
    if (isClass(room)) this.name = "";
    else if (room.you || !this.name) this.name = (watcher ?? room.players.find(isMe))?.name ?? "";
    this.room = this.lastRoom = room;
    this.leaveQueue();
    // Outside a lesson a snapshot names nobody, and so does not tell who watches.
    const watches = room.awaits_lesson
      ? (asked ?? rejoinCommand(room.code)).watch
      : watcher && !placeInLine(room, this.me);
    tab.set("watching", Boolean(watches) && room.code);
    tab.set("teaching", teaches(room, this.me) && room.code);
  }

  /** @param {{game: string, rules: string}} queued */
  wait({ game, rules }) {
    this.leave();
    this.queue = { type: "queue", game, rules };
    tab.set("queue", this.queue);
  }

  leaveQueue() {
    this.queue = undefined;
    tab.set("queue", false);
  }

  leave() {
    this.room = undefined;
    this.name = "";
    this.leaveQueue();
    tab.remove("watching", "teaching");
  }
}
