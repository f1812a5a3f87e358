import { tab } from "../lib/storage.js";
import { Commands, explain, INTERRUPTED, isForRoom, isMove, isSame, refusal } from "./commands.js";
import { Connection } from "./connection.js";
import { ownName, ownToken, randomLabel, rememberName, settleTypedName, typedName } from "./person.js";
import { isClass, isRejoin, Place, rejoinCommand, seatLabel, takeNewSeat } from "./seats.js";

/** @import {Answer, Command, Message, Room, Welcome} from "../types.js" */
/** @import {Pending} from "./commands.js" */

/**
 * @typedef {object} Listener
 * @property {(message: Message) => unknown} received Gets every answer too. A call waits for the promise returned.
 * @property {(why: "lost" | "replaced") => void} closed
 * @property {(stalled: boolean) => void} stalled Whether an answer is overdue.
 */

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

/** What the page sends through: it takes this tab into a room, and back there after a drop. */
export class Session {
  /** Whether the browser knew a person before this page, who may not be the one at it now. */
  returning = Boolean(ownToken());
  #place = new Place();
  #suggestedName;
  /** The pending command of `go`, and the code of the room that it leads out of. @type {Pending & {from?: string} | undefined} */
  #going;
  #readyOnEntry = false;
  /** News of a room that the player turned out to be in, held back while `#going` may lead out of it. @type {{code: string, messages: Message[]} | undefined} */
  #buffer;
  #replaced = false;
  #isSecond;
  #commands;
  #connection;
  #listener;

  /**
   * @param {Listener} listener
   * @param {string} suggestedName For a browser that knows no name.
   * @param {{seatless?: boolean, second?: boolean}} [options] A `seatless` page enters no room, and leaves the tab's
   *   seat alone. So does a `second` session, which has a seat beside the tab's own.
   */
  constructor(listener, suggestedName, { seatless = false, second = false } = {}) {
    this.#isSecond = second;
    this.#suggestedName = suggestedName;
    this.#listener = listener;
    this.#commands = new Commands({
      send: (command) => this.send(command),
      answered: (pending, answer) => this.#answered(pending, answer),
      stalled: listener.stalled,
    });
    /** @type {import("./connection.js").Owner} */
    const owner = {
      received: (message) => this.#receive(message),
      interrupted: () => this.#commands.pause(),
      closed: (why) => this.#closed(why),
      // Only resuming tells the true time left.
      woke: () => this.room?.match && this.connect(),
      quitting: () => this.#busy && this.send({ type: "leave" }),
    };
    const seat = seatless ? randomLabel : second ? () => `${seatLabel().slice(0, 30)}-2` : seatLabel;
    this.#connection = new Connection(owner, suggestedName, seat);
  }

  get online() {
    return this.#connection.online;
  }

  get me() {
    return this.#place.me;
  }

  get room() {
    return this.#place.room;
  }

  get queue() {
    return this.#place.queue;
  }

  /** Whether another tab or device of the same person has their place in this room. */
  get isGuest() {
    return this.#place.isGuest;
  }

  /** Whether a run here is the person's. A guest's is nobody's, and in a class it is a pupil's. */
  get keepsResults() {
    return !this.isGuest && !(this.room && isClass(this.room));
  }

  /** This tab's name in its room, or else the person's. */
  get name() {
    return this.#place.name || ownName() || this.#suggestedName;
  }

  /** Whether there is a connection, or one on its way. */
  get connecting() {
    return this.#connection.active;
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
    this.#replaced = false;
    this.#connection.open();
  }

  /** For a tab whose seat another has taken, and keeps. */
  connectOnNewSeat() {
    if (!this.#isSecond) takeNewSeat();
    this.connect();
  }

  /** For what nobody misses if it is lost, such as a report or a reaction. @param {Command} command */
  send(command) {
    // Whoever comes to play and finds no seat waits for one.
    this.#connection.send(command.type === "join" && !command.watch ? { ...command, take_turns: true } : command);
  }

  /**
   * Sends a command, and again after a drop or an outage, until it is answered. Resolves to the `ok` or `error` once
   * the listener has handled it, so the listener itself must not wait for that. It never rejects.
   * A move is not sent again but ends as `interrupted`, since the server then says which turn is open.
   * @param {Command} command
   * @param {Room} [room] The snapshot that the player was looking at, if it may not be the last.
   * @returns {Promise<Answer>}
   */
  request(command, room = this.#place.lastRoom) {
    const seen = isForRoom(command) ? room : undefined;
    if (this.#replaced) return this.#tell(isMove(command) ? INTERRUPTED : refusal("replaced"), command);
    if (bytesOf(command) > LARGEST_COMMAND_BYTES) return this.#tell(refusal("too_long"), command);
    // It would be applied to whichever room comes next.
    if (seen && seen.code !== this.#destination()) return this.#tell(DROPPED, command);
    if (!this.connecting) this.connect();
    const revised = REVISED.includes(command.type) ? { ...command, revision: seen?.revision } : command;
    // A `join` of the room that the tab is in changes between playing and watching, and nothing else.
    const role = command.type === "join" && rejoinCommand(String(command.code));
    return this.#commands.add({ ...role, ...revised }, seen).answer;
  }

  /**
   * A request that the server answers with a message. Resolves to that message, or to nothing if it was refused.
   * @template {Message["type"]} Type
   * @param {Command & {type: Type}} command Its reply has the same type.
   */
  async ask(command) {
    const answer = await this.request(command);
    return /** @type {Extract<Message, {type: Type}> | undefined} */ (answer.type === "ok" ? answer.reply : undefined);
  }

  /**
   * The same for `create`, `join`, `queue` and `leave`, of which only the last counts.
   * A `join` enters a class as a pupil unless it says otherwise, even at a computer that is signed in.
   * @param {Command} asked
   * @param {{ready?: boolean}} [options] `ready` marks the new room's lobby as `passing`.
   */
  go(asked, { ready = false } = {}) {
    const command = asked.type === "join" ? { ...asked, as_teacher: Boolean(asked.as_teacher) } : asked;
    if (this.#going && isSame(this.#going.command, command)) return this.#going.answer;
    this.#cancelGoing();
    tab.set("queue", command.type === "queue" && command);
    // In a room that is being left a match may be under way, and there no name can change.
    if (this.online && !this.room && !this.#buffer) this.#sendName();
    const { answer } = this.#setOut(command);
    this.#readyOnEntry = ready;
    // The seat is now another tab's, whose place this one must not give up.
    if (this.#replaced) this.connectOnNewSeat();
    else if (!this.connecting) this.connect();
    return answer;
  }

  /** Takes up what was unanswered in this room when the page was last closed. @param {string} code */
  resendAfterReload(code) {
    this.#commands.restore(code);
  }

  /** Without a connection the player is out at once, and the server is told later. */
  leave() {
    // The seat of a tab that was replaced is no longer its own to give up.
    if (this.#replaced) {
      this.#cancelGoing();
      if (!this.#isSecond) takeNewSeat();
    } else this.go({ type: "leave" });
    if (this.online) return;
    this.#replaced = false;
    this.#place.leave();
    this.#listener.received({ type: "left", reason: "asked", at: 0 });
  }

  /** Gives up the seat and the connection, for a page that is about to go. */
  quit() {
    this.#connection.quit();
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
    const name = typedName();
    if (!name || this.pending("rename").at(-1)?.name === name) return;
    this.#commands.add({ type: "rename", name }, undefined, { first });
  }

  /** @param {"lost" | "replaced"} why */
  #closed(why) {
    if (why === "lost") return this.#listener.closed(why);
    // A tab that was in no room has lost nothing.
    if (!this.#busy && !this.#isSecond) return this.connectOnNewSeat();
    this.#replaced = true;
    this.#interruptMoves();
    this.#commands.settle((it) => it !== this.#going, refusal("replaced"));
    this.#listener.closed(why);
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "ok" || (message.type === "error" && message.ref)) return this.#commands.receive(message);
    const isOfRoom = !this.#commands.noteReply(message) && !NEVER_BUFFERED.includes(message.type);
    if (this.#buffer && this.online && isOfRoom) this.#buffer.messages.push(message);
    else {
      this.#apply(message);
      this.#listener.received(message);
    }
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
        if (this.#place.name) this.#place.name = message.name;
        if (!this.isGuest) rememberName(message.name);
        break;
      case "room":
        if (this.#readyOnEntry && message.code !== this.room?.code) {
          this.#readyOnEntry = false;
          message.passing = message.match === null;
        }
        this.#place.show(message, this.#going?.command);
        break;
      case "queued":
        this.#place.wait(message);
        break;
      case "left":
        this.#place.leave();
        this.#commands.settle(({ seen }) => seen, DROPPED);
        break;
      case "error":
        // The hello was refused, and is not tried again.
        if (this.online || message.code !== "bad_name") break;
        this.#cancelGoing();
        this.#commands.settle(() => true, DROPPED);
    }
  }

  /** @param {Pending} pending @param {Answer} answer */
  #answered(pending, answer) {
    const { command } = pending;
    if (pending === this.#going) this.#arrive(answer);
    const isFinal = answer.type === "ok" || answer.code === "bad_name";
    if (command.type === "rename" && isFinal) settleTypedName(command.name);
    return this.#tell(explain(answer, pending, this.room), command);
  }

  /** @param {Answer} answer @param {Command} command */
  async #tell(answer, command) {
    const told = { ...answer, command };
    await this.#listener.received(told);
    return told;
  }

  /** The command of `go` has its answer. @param {Answer} answer */
  #arrive(answer) {
    this.#going = undefined;
    if (answer.type === "error") {
      this.#readyOnEntry = false;
      tab.set("queue", this.queue);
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

  #interruptMoves() {
    this.#commands.settle(({ command }) => isMove(command), INTERRUPTED);
  }

  #resume() {
    this.#interruptMoves();
    this.#commands.resume();
  }

  /** @param {Welcome} welcome */
  #welcome({ player, room }) {
    const before = this.room;
    this.#place.welcome(player);
    // After a reload the address still names the room, which the tab is back in already.
    if (room && this.#going && isRejoin(this.#going.command, room)) this.#cancelGoing();
    this.#buffer = room && room !== before?.code && this.#going ? { code: room, messages: [] } : undefined;
    if (!room) {
      this.#place.room = undefined;
      if (this.#going) this.#going.from = undefined;
      // The seat was given up while this tab was away, so ask for it again.
      else if (before) this.#setOut(rejoinCommand(before.code), true);
      else if (this.queue) this.#setOut(this.queue, true);
      if (this.#going) this.#sendName(true);
    }

    const reached = room ?? this.#going?.command.code;
    this.#commands.settle(({ seen }) => seen && seen.code !== reached, refusal("stale"));
    this.#resume();
  }
}
