// Commands that await their answer, and the one move that also outlives a reload.
import { tab } from "../lib/storage.js";

/** @import {Answer, Command, Message, Room, Session} from "../types.js" */

/**
 * A command that has had no answer yet.
 * @typedef {object} Pending
 * @property {Command} command
 * @property {string} ref
 * @property {Room | undefined} seen For a command to a room, the snapshot that the player was looking at.
 * @property {Message} [reply] The message of the command's own type that came ahead of its answer.
 * @property {Promise<Answer>} answer
 * @property {(answer: Answer | Promise<Answer>) => void} settle
 */

/**
 * @typedef {object} Owner
 * @property {(command: Command) => void} send
 * @property {(pending: Pending, answer: Answer) => Promise<Answer>} answered Gives what the caller is told.
 * @property {(stalled: boolean) => void} stalled Whether an answer is overdue.
 */

// Longer than any round trip that is worth playing over.
const STALL_MS = 600;

/** These change the room, so a reload must not lose them. */
const KEPT_OVER_RELOAD = ["configure", "roster", "pick", "remove", "readmit", "hand_over", "ready", "start", "stop"];

/** The page sends these by itself, so nobody waits for them or needs to hear of a refusal. */
const UNPROMPTED = ["bests", "rooms", "adopt", "pupil_history", "work_progress"];

/** These concern the person, wherever the tab is. */
const PERSONAL = ["rename", "history", "carry", "forget", "classes", ...UNPROMPTED];

// The server knows a resent command by its ref, so refs must not repeat after a reload.
const REF_PREFIX = Math.random().toString(36).slice(2, 10);
let refCount = 0;
const newRef = () => `${REF_PREFIX}-${++refCount}`;

/** @param {Command} command */
export const isMove = (command) => "match" in command;

/** Whether a command is for the room that the tab is in. A teacher's may name a class by its `code`. @param {Command} command */
export const isForRoom = ({ type, code }) => type === "join" || !(PERSONAL.includes(type) || code);

/** @param {Pending} pending */
const isAwaited = ({ command }) => !UNPROMPTED.includes(command.type);

/** @param {unknown} a @param {unknown} b */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Whether a control must be drawn again: a snapshot changes what is true, and an answer what is pending. @param {{type: string}} message */
export const changesControls = ({ type }) => type === "room" || type === "ok" || type === "error";

/** A refusal that is the page's own. @param {string} code @returns {Answer} */
export const refusal = (code, quiet = false) => ({ type: "error", code, message: "", quiet, at: 0 });

/** Ends a move whose answer can no longer come. The server says which turn is open when the player is back. */
export const INTERRUPTED = refusal("interrupted", true);

/**
 * Adds its reply to an `ok`. Says more exactly why a command was `stale`, or marks a refusal as quiet if the screen
 * shows the reason or the player never asked.
 * @param {Answer} answer
 * @param {Pending} pending
 * @param {Room | undefined} room The last snapshot. Other changes may come late, but a match's start or end never does.
 * @returns {Answer}
 */
export function explain(answer, { command, seen, reply }, room) {
  if (answer.type === "ok") return reply ? { ...answer, reply } : answer;
  if (UNPROMPTED.includes(command.type)) return { ...answer, quiet: true };
  if (answer.code !== "stale" || answer.quiet) return answer;
  const starts = command.type === "start" || (command.type === "ready" && command.ready !== false);
  const isSameLobby = room && seen && room.played === seen.played && room.match === seen.match;
  // Only the server's answer has a ref. The page's own means that the player is no longer in that room.
  if (starts && isSameLobby && answer.ref) return { ...answer, code: "rules_changed" };
  const isShown = isMove(command) || ["ready", "start", "stop"].includes(command.type);
  return isShown ? { ...answer, quiet: true } : answer;
}

/** What a command sets, if a later one can make it pointless. @param {Command} command */
function settingOf(command) {
  if (command.type === "configure" || command.type === "rename") return Object.keys(command).join();
  return command.type === "pick" ? command.player : undefined;
}

/** Numbers commands, and keeps each until it is answered. After a pause, all that are left are sent again in order. */
export class Commands {
  /** @type {Pending[]} */
  pending = [];
  /** True while there is no connection, or the server cannot store anything. */
  paused = true;
  #beforeReload = tab.get("pending");
  #timer = 0;
  #owner;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  /** @param {Command} command @param {Room} [seen] @returns {Pending} */
  add(command, seen, { first = false } = {}) {
    const last = first ? undefined : this.pending.at(-1);
    // An impatient second press waits for the same answer.
    if (last && isSame(last.command, command)) return last;
    /** @type {Pending["settle"]} */
    let settle = () => {};
    /** @type {Promise<Answer>} */
    const answer = new Promise((resolve) => {
      settle = resolve;
    });
    const added = { command, seen, ref: String(command.ref ?? newRef()), answer, settle };
    if (isAwaited(added) && !this.pending.some(isAwaited)) this.#awaitAnswer();
    if (!first) this.#dropEarlierChange(added);
    this.pending.splice(first ? 0 : this.pending.length, 0, added);
    this.#save();
    if (!this.paused) this.#send(added);
    return added;
  }

  /** Adds the commands for this room that the tab had pending before it was reloaded. @param {string} code */
  restore(code) {
    const saved = Array.isArray(this.#beforeReload) ? this.#beforeReload.splice(0) : [];
    for (const it of saved) if (it?.seen?.code === code) this.add(it.command, it.seen);
  }

  #save() {
    const saved = this.pending.flatMap(({ command, ref, seen }) => {
      if (!seen || !KEPT_OVER_RELOAD.includes(command.type)) return [];
      return { command: { ...command, ref }, seen: { code: seen.code, played: seen.played, match: seen.match } };
    });
    if (!isSame(saved, tab.get("pending") ?? [])) tab.set("pending", saved);
  }

  /** Returns whether a command was waiting for this message. Replies come in the order of their commands. @param {Message} message */
  noteReply(message) {
    const asking = this.pending.find(({ command }) => command.type === message.type);
    if (asking) asking.reply = message;
    return Boolean(asking);
  }

  /** Takes an `ok` or `error`. During a pause none counts, so that the order holds when all are resent. @param {Answer} answer */
  receive(answer) {
    if (!this.paused) this.settle(({ ref }) => ref === answer.ref, answer);
  }

  /** Gives these commands this answer. Any later one is ignored. @param {(pending: Pending) => unknown} which @param {Answer} answer */
  settle(which, answer) {
    const settled = this.pending.filter(which);
    if (!settled.length) return;
    this.pending = this.pending.filter((it) => !settled.includes(it));
    this.#save();
    clearTimeout(this.#timer);
    this.#owner.stalled(false);
    if (this.pending.some(isAwaited)) this.#awaitAnswer();
    for (const pending of settled) pending.settle(this.#owner.answered(pending, answer));
  }

  pause() {
    this.paused = true;
  }

  resume() {
    this.paused = false;
    for (const pending of this.pending) this.#send(pending);
  }

  /** Keeps only the last change to an option, so that a reconnect does not resend hundreds. @param {Pending} added */
  #dropEarlierChange({ command, answer }) {
    const awaited = this.pending.filter(isAwaited);
    const settings = awaited.map((it) => settingOf(it.command));
    const earlier = settings.lastIndexOf(settingOf(command));
    // Any other command, such as Start, was meant for the options as they then were.
    if (earlier <= settings.lastIndexOf(undefined)) return;
    this.pending.splice(this.pending.indexOf(awaited[earlier]), 1)[0].settle(answer);
  }

  /** @param {Pending} pending */
  #send({ command, ref }) {
    this.#owner.send({ ...command, ref });
  }

  #awaitAnswer() {
    this.#timer = setTimeout(() => this.#owner.stalled(true), STALL_MS);
  }
}

/**
 * The move that the server has yet to answer. It outlives a reload, and is only ever sent again for the turn that it
 * was made in.
 */
export class PendingMove {
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  get command() {
    return /** @type {Command | null} */ (tab.get("move"));
  }

  /** @param {Command} move It must name its `match`. The same move again keeps its ref, and so counts once. */
  async send(move) {
    const earlier = this.command;
    const command = earlier && isSame(earlier, { ...move, ref: earlier.ref }) ? earlier : { ...move, ref: newRef() };
    tab.set("move", command);
    const answer = await this.#session.request(command);
    if (answer.code !== INTERRUPTED.code && isSame(this.command, command)) this.forget();
  }

  /**
   * The server says that a turn is open and awaits a move. A move that was made for it is sent again.
   * @param {Record<string, unknown>} turn The fields by which a move names it, such as `match` and `round`.
   */
  opened(turn) {
    const { command } = this;
    if (command && Object.entries(turn).every(([field, value]) => command[field] === value)) this.send(command);
    else this.forget();
  }

  forget() {
    tab.set("move", null);
  }
}
