import { device, tab } from "../lib/storage.js";
import { Commands, explain, INTERRUPTED, isMove, isSame, refusal } from "./commands.js";
import { Link } from "./link.js";
import { expectedPlayer, holdPlayer, knowsPlayer, rememberPlayer, takePlayer, yieldPlayer } from "./players.js";
import { dropVisit, noteVisit } from "./visits.js";

/** @import {Answer, Command, Message, Queue, Room, Welcome} from "../types.js" */
/** @import {Pending} from "./commands.js" */

/**
 * @typedef {object} Listener
 * @property {(message: Message) => unknown} received Gets every answer too. A call waits for the promise returned.
 * @property {(why: "lost" | "replaced") => void} closed
 * @property {(stalled: boolean) => void} stalled Whether an answer is overdue.
 */

/** These concern the player. Every other request is for the room that the player is in. */
const PERSONAL = ["rename", "history", "carry", "forget"];
/** These name the revision of the room that they are meant for. */
const REVISED = ["ready", "start", "stop", "configure"];
/** These are news of the connection or the player, and not of a room. */
const NEVER_BUFFERED = ["welcome", "status", "renamed"];
// The server closes the socket on a message over 64 KiB, and would do so again on every resend. This leaves room for a ref.
const LARGEST_COMMAND_BYTES = 65_500;

/** For a command that no longer matters, which needs no word. */
const DROPPED = refusal("stale", true);

/** @param {Command} command */
const bytesOf = (command) => new TextEncoder().encode(JSON.stringify(command)).length;

/** This tab's player: who they are, where they are, and getting them back there after a drop. */
export class Session {
  me = "";
  name;
  /** @type {Room | undefined} */
  room;
  /** @type {Queue | undefined} */
  queue;
  online = false;
  /** Whether the browser knew a player before this page, who may not be the person at it now. */
  returning = knowsPlayer();
  /** The name that the server has, or that the page began with. Any other was typed, and is yet to be sent. */
  #knownName;
  /** The last snapshot, which stays on the screen while a lapsed seat is taken again. @type {Room | undefined} */
  #lastRoom;
  /** The pending command of `go`, and the code of the room that it leads out of. @type {Pending & {from?: string} | undefined} */
  #going;
  #readyOnEntry = false;
  /** News of a room that the player turned out to be in, held back while `#going` may lead out of it. @type {{code: string, messages: Message[]} | undefined} */
  #buffer;
  #replaced = false;
  /** The token of a player who went on elsewhere. */
  #lostToken = "";
  #attempts = 0;
  #commands;
  #link;
  #listener;

  /** @param {Listener} listener @param {string} suggestedName For a browser that knows no name. */
  constructor(listener, suggestedName) {
    this.name = this.#knownName = expectedPlayer()?.name || device.text("name") || suggestedName;
    this.#listener = listener;
    this.#commands = new Commands({
      send: (command) => this.#link.send(command),
      answered: (pending, answer) => this.#answered(pending, answer),
      stalled: listener.stalled,
    });
    this.#link = new Link({
      opened: () => this.#greet(),
      received: (message) => this.#receive(message),
      closed: (why) => this.#closed(why),
      // Only resuming tells the true time left.
      woke: () => this.room?.match && this.connect(),
    });
  }

  /** Whether there is a connection, or one on its way. */
  get connecting() {
    return this.#link.active;
  }

  /**
   * The options that the host has set and the server has yet to answer. A control shows these before the snapshot's.
   * @returns {Record<string, unknown>}
   */
  get chosen() {
    return Object.assign({}, ...this.pending("configure"));
  }

  get #busy() {
    return Boolean(this.room ?? this.queue ?? this.#going);
  }

  /** The commands of one type that have had no answer, oldest first. @param {string} type */
  pending(type) {
    return this.#commands.pending.map(({ command }) => command).filter((command) => command.type === type);
  }

  connect() {
    if (this.#replaced) holdPlayer(true);
    this.#replaced = false;
    this.#goOffline();
    this.#link.open();
  }

  connectAsNewPlayer() {
    this.#lostToken = tab.text("token");
    this.#replaced = false;
    this.connect();
  }

  /** For what nobody misses if it is lost, such as a report or a reaction. @param {Command} command */
  send(command) {
    if (this.online) this.#link.send(command);
  }

  /**
   * Sends a command, and again after a drop or an outage, until it is answered. Resolves to the `ok` or `error` once
   * the listener has handled it, so the listener itself must not wait for that. It never rejects.
   * A move is not sent again but ends as `interrupted`, since the server then says which turn is open.
   * @param {Command} command
   * @param {Room} [room] The snapshot that the player was looking at, if it may not be the last.
   * @returns {Promise<Answer>}
   */
  request(command, room = this.#lastRoom) {
    const seen = PERSONAL.includes(command.type) ? undefined : room;
    if (this.#replaced) return this.#tell(isMove(command) ? INTERRUPTED : refusal("replaced"), command);
    if (bytesOf(command) > LARGEST_COMMAND_BYTES) return this.#tell(refusal("too_long"), command);
    // It would be applied to whichever room comes next.
    if (seen && seen.code !== this.#destination()) return this.#tell(DROPPED, command);
    if (!this.#link.active) this.connect();
    const revised = REVISED.includes(command.type) ? { ...command, revision: seen?.revision } : command;
    return this.#commands.add(revised, seen).answer;
  }

  /**
   * The same for `create`, `join`, `queue` and `leave`, of which only the last counts.
   * @param {Command} command
   * @param {{ready?: boolean}} [options] `ready` marks the new room's lobby as `passing`.
   */
  go(command, { ready = false } = {}) {
    if (this.#going && isSame(this.#going.command, command)) return this.#going.answer;
    this.#cancelGoing();
    tab.set("queue", command.type === "queue" && command);
    // In a room that is being left a match may be under way, and there no name can change.
    if (this.online && !this.room && !this.#buffer) this.#sendName();
    const { answer } = this.#setOut(command);
    this.#readyOnEntry = ready;
    if (this.online) holdPlayer(true);
    // The token now belongs to another tab, whose seat this one must not give up.
    else if (this.#replaced) this.connectAsNewPlayer();
    else if (!this.#link.active) this.connect();
    return answer;
  }

  /** Takes up what was unanswered in this room when the page was last closed. @param {string} code */
  resendAfterReload(code) {
    this.#commands.restore(code);
  }

  /** Without a connection the player is out at once, and the server is told later. */
  leave() {
    // The seat of a tab that was replaced is no longer its own to give up.
    if (this.#replaced) this.#cancelGoing();
    else this.go({ type: "leave" });
    if (this.online) return;
    this.#replaced = false;
    this.room = undefined;
    this.#leaveQueue();
    this.#listener.received({ type: "left", reason: "asked", at: 0 });
  }

  /** Gives up the seat and the connection, for a page that is about to go. */
  quit() {
    if (this.#busy) this.send({ type: "leave" });
    this.#link.close();
  }

  /** The code of the room that a command sent now would reach. */
  #destination() {
    const going = this.#going;
    return going && going.from === this.room?.code ? going.command.code : this.room?.code;
  }

  /** @param {Command} command */
  #setOut(command, first = false) {
    this.#going = Object.assign(this.#commands.add(command, undefined, { first }), { from: this.room?.code });
    return this.#going;
  }

  /** Its answer is then ignored. What it has caused, if it was sent, arrives as any other news. */
  #cancelGoing() {
    const going = this.#going;
    this.#going = undefined;
    this.#readyOnEntry = false;
    this.#commands.settle((it) => it === going, DROPPED);
  }

  #sendName(first = false) {
    if (this.name === this.#knownName || this.pending("rename").at(-1)?.name === this.name) return;
    this.#commands.add({ type: "rename", name: this.name }, undefined, { first });
  }

  #goOffline() {
    this.online = false;
    this.#attempts++;
    this.#commands.pause();
  }

  /** @param {"lost" | "replaced"} why */
  #closed(why) {
    this.#goOffline();
    if (why === "lost") return this.#listener.closed(why);
    yieldPlayer();
    // A tab that was doing nothing has lost nothing, and takes a player again when it needs one.
    this.#replaced = this.#busy;
    this.#refuseRequests();
    if (this.#replaced) this.#listener.closed(why);
  }

  /** They were made by a player who is no longer this tab's. */
  #refuseRequests() {
    this.#interruptMoves();
    this.#commands.settle((it) => it !== this.#going, refusal("replaced"));
  }

  async #greet() {
    const [attempt, token] = [this.#attempts, tab.text("token")];
    await takePlayer(this.#lostToken);
    if (attempt !== this.#attempts) return;
    if (this.me && tab.text("token") !== token) this.#refuseRequests();
    holdPlayer(this.#busy);
    this.#link.send({ type: "hello", name: this.name, token: tab.text("token") || undefined });
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "ok" || (message.type === "error" && message.ref)) this.#commands.receive(message);
    else if (this.#buffer && this.online && !NEVER_BUFFERED.includes(message.type)) this.#buffer.messages.push(message);
    else {
      this.#apply(message);
      this.#listener.received(message);
    }
    holdPlayer(this.#busy);
  }

  /** @param {Message} message */
  #apply(message) {
    switch (message.type) {
      case "welcome":
        this.#welcome(message);
        break;
      case "status":
        if (!message.available) this.#commands.pause();
        else if (this.#commands.paused) this.#resume();
        break;
      case "renamed":
        this.name = this.#knownName = message.name;
        rememberPlayer(tab.text("token"), message.name);
        break;
      case "room":
        if (this.#readyOnEntry && message.code !== this.room?.code) {
          this.#readyOnEntry = false;
          message.passing = message.match === null;
        }
        this.room = this.#lastRoom = message;
        // For a reload after the place has lapsed, which would otherwise make a player of a watcher.
        tab.set("watching", message.watchers.some(({ id }) => id === this.me) && message.code);
        if (message.keep) noteVisit(message, this.me);
        this.#leaveQueue();
        break;
      case "queued":
        this.room = undefined;
        this.queue = { type: "queue", game: message.game, rules: message.rules };
        break;
      case "left":
        if (message.reason === "removed") dropVisit(this.room?.code);
        this.room = undefined;
        this.#leaveQueue();
        tab.set("watching", false);
        this.#commands.settle(({ seen }) => seen, DROPPED);
        break;
      case "error":
        if (this.online) break;
        // The hello was refused. Only a bad name needs the player's help.
        if (message.code === "bad_name") {
          this.#link.close();
          this.#cancelGoing();
          this.#commands.settle(() => true, DROPPED);
        } else this.#link.retry();
    }
  }

  /** @param {Pending} pending @param {Answer} answer */
  #answered(pending, answer) {
    const { command } = pending;
    if (pending === this.#going) this.#arrive(command, answer);
    if (command.type === "rename" && answer.code === "bad_name") this.name = this.#knownName;
    return this.#tell(explain(answer, pending, this.room), command);
  }

  /** @param {Answer} answer @param {Command} command */
  async #tell(answer, command) {
    const told = { ...answer, command };
    await this.#listener.received(told);
    return told;
  }

  /** The command of `go` has its answer. @param {Command} command @param {Answer} answer */
  #arrive(command, answer) {
    this.#going = undefined;
    if (answer.type === "error") {
      this.#readyOnEntry = false;
      tab.set("queue", this.queue);
      if (answer.code === "no_such_room" || answer.code === "removed") dropVisit(command.code);
      if (!this.room) this.#commands.settle(({ seen }) => seen, DROPPED);
    }
    if (!this.#buffer) return;
    const { code, messages } = this.#buffer;
    this.#buffer = undefined;
    // If no message leads out of that room, the command was refused, or had led into it before the drop.
    const exit = messages.findIndex((it) => (it.type === "room" ? it.code !== code : /^(left|queued)$/.test(it.type)));
    for (const message of messages.slice(Math.max(exit, 0))) this.#receive(message);
    if (answer.type === "ok") this.#sendName();
  }

  #leaveQueue() {
    this.queue = undefined;
    tab.set("queue", false);
  }

  #interruptMoves() {
    this.#commands.settle(({ command }) => isMove(command), INTERRUPTED);
  }

  #resume() {
    this.#interruptMoves();
    this.#commands.resume();
  }

  /** @param {Welcome} welcome */
  #welcome({ player, token, name, room }) {
    const before = this.room;
    const watch = !before?.players.some((seat) => seat.id === this.me);
    this.online = true;
    this.me = player;
    this.#lostToken = "";
    rememberPlayer(token, name);
    if (this.name === this.#knownName || (room && !this.#going)) this.name = name;
    this.#knownName = name;

    const asked = this.#going?.command;
    // After a reload the address still names the room, and joining it again would turn a watcher into a player.
    if (room && asked?.type === "join" && asked.code === room && !asked.key) this.#cancelGoing();
    this.#buffer = room && room !== before?.code && this.#going ? { code: room, messages: [] } : undefined;
    if (!room) {
      this.room = undefined;
      if (this.#going) this.#going.from = undefined;
      // The seat was given up while this tab was away, so ask for it again.
      else if (before) this.#setOut({ type: "join", code: before.code, watch }, true);
      else if (this.queue) this.#setOut(this.queue, true);
      if (this.#going) this.#sendName(true);
    }

    const reached = room ?? this.#going?.command.code;
    this.#commands.settle(({ seen }) => seen && seen.code !== reached, refusal("stale"));
    this.#resume();
  }
}
