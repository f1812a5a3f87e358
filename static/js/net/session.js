import { t } from "../lib/i18n.js";
import { device, tab } from "../lib/storage.js";
import { sending } from "../ui/notices.js";
import { Link } from "./link.js";
import { expectedPlayer, holdPlayer, knowsPlayer, rememberPlayer, takePlayer, yieldPlayer } from "./players.js";
import { REPEATED, Requests } from "./requests.js";
import { dropVisit, noteVisit } from "./visits.js";

/** @import {Command, Message, Queue, Room, Welcome} from "../types.js" */

/** The `ref` of a command that should put the player into a room or a queue. */
export const ENTERING = "entering";

function suggestName() {
  const pick = (/** @type {string} */ key) => {
    const words = t(key).split(",");
    return words[Math.floor(Math.random() * words.length)];
  };
  return t("name.pattern", { adjective: pick("name.adjectives"), animal: pick("name.animals") });
}

/** This tab's player: who they are, where they are, and getting them back there after a drop. */
export class Session {
  me = "";
  name = expectedPlayer()?.name || device.text("name") || suggestName();
  /** @type {Room | undefined} */
  room;
  /** @type {Queue | undefined} */
  queue;
  online = false;
  /** Whether the browser knew a player before this page, who may not be the person at it now. */
  returning = knowsPlayer();
  /** The name that the server has, or that the page began with. Any other was typed, and is yet to be sent. */
  #knownName = this.name;
  /** @type {Command | undefined} */
  #wish;
  /** A wish that was sent, and may have been lost with the socket. @type {Command | undefined} */
  #unanswered;
  #readyOnEntry = false;
  #replaced = false;
  /** The token of a player who went on elsewhere. */
  #lostToken = "";
  #attempts = 0;
  /** News of a room that another tab left this player in, while this one asks for another. @type {Message[] | undefined} */
  #parked;
  #requests = new Requests((command) => this.send(command));
  #link;
  #deliver;

  /**
   * @param {(message: Message) => void} deliver
   * @param {(why: "lost" | "replaced") => void} closed
   */
  constructor(deliver, closed) {
    this.#deliver = deliver;
    this.#link = new Link({
      opened: () => this.#greet(),
      received: (message) => this.#receive(message),
      closed: (why) => {
        this.online = false;
        this.#attempts++;
        if (why === "lost") return closed(why);
        yieldPlayer();
        // A tab that was doing nothing has lost nothing, and takes a player again when it needs one.
        this.#replaced = this.#busy;
        if (this.#replaced) closed(why);
      },
      // Only resuming tells the true time left.
      woke: () => this.room?.match && this.connect(),
    });
  }

  /** Whether there is a connection, or one on its way. */
  get connecting() {
    return this.#link.active;
  }

  get #busy() {
    return Boolean(this.room ?? this.queue ?? this.#wish ?? this.#unanswered);
  }

  connect() {
    if (this.#replaced) holdPlayer(true);
    this.online = this.#replaced = false;
    this.#attempts++;
    this.#link.open();
  }

  connectAsNewPlayer() {
    this.#lostToken = tab.text("token");
    this.#replaced = false;
    this.connect();
  }

  async #greet() {
    const attempt = this.#attempts;
    await takePlayer(this.#lostToken);
    if (attempt !== this.#attempts) return;
    holdPlayer(this.#busy);
    this.#link.send({
      type: "hello",
      name: this.name,
      token: tab.text("token") || undefined,
    });
  }

  /** Dropped while offline. Moves, which must not be, go through `PendingMove`. @param {Command} command */
  send(command) {
    if (this.online) this.#link.send(command);
  }

  /** For a command to the room that is no move: it waits out a stall or a drop. @param {Command} command */
  ask(command) {
    this.#requests.add(command, this.room);
  }

  /** Whether a refusal means only that the thing has happened already. @param {{code: string, ref?: unknown}} error */
  isMoot({ code, ref }) {
    return code === "not_now" && ref === REPEATED && this.#requests.overtaken(this.room);
  }

  /** Starts the match of a room that was entered to play at once. @param {Room} room */
  begin(room) {
    this.ask({ type: room.start === "host" ? "start" : "ready", ref: REPEATED });
  }

  /** Sends `create`, `join`, `queue` or `leave`, now or as soon as there is a connection. @param {Command} command */
  go(command, { ready = false } = {}) {
    this.#wish = command;
    this.#readyOnEntry = ready;
    sending("wish", true);
    tab.set("queue", command.type === "queue" && command);
    if (this.online) this.#sendWish();
    // The token now belongs to another tab, whose seat this one must not give up.
    else if (this.#replaced) this.connectAsNewPlayer();
    else if (!this.#link.active) this.connect();
  }

  leave() {
    // The seat of a tab that was replaced is no longer its own to give up.
    if (!this.#replaced) this.go({ type: "leave" });
    if (this.online) return;
    this.#replaced = false;
    this.#unanswered = this.room = undefined;
    this.#leaveQueue();
    this.#deliver({ type: "left", reason: "asked", at: 0 });
  }

  /** Gives up the seat and the connection, for a page that is about to go. */
  quit() {
    if (this.#busy) this.send({ type: "leave" });
    this.#link.close();
  }

  #sendWish() {
    if (!this.#wish) return;
    holdPlayer(true);
    // In a room that is being left a match may be under way, and there no name can change.
    if (!this.room && !this.#parked) this.#sendName();
    this.send({ ...this.#wish, ref: ENTERING });
    if (this.#parked) this.#sendName();
    this.#unanswered = this.#wish;
    this.#wish = undefined;
  }

  #sendName() {
    if (this.name !== this.#knownName) this.send({ type: "rename", name: this.name });
  }

  /** @param {Message} message */
  #receive(message) {
    if (this.#answersWish(message)) this.#settleWish(message);
    else if (this.#parked && message.type !== "welcome" && message.type !== "status") {
      this.#parked.push(message);
      return;
    }
    this.#requests.handle(message, this.me);
    switch (message.type) {
      case "welcome":
        this.#welcome(message);
        break;
      case "renamed":
        this.#remember(message.name);
        break;
      case "room":
        if (this.#readyOnEntry && message.code !== this.room?.code) {
          this.#readyOnEntry = false;
          message.passing = message.match === null;
        }
        this.room = message;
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
        break;
      case "error":
        if (this.online) {
          if (message.code === "bad_name") this.name = this.#knownName;
          if (message.ref === ENTERING) tab.set("queue", this.queue);
          break;
        }
        // The hello was refused. Only a bad name needs the player's help.
        if (message.code === "bad_name") {
          this.#link.close();
          this.#wish = undefined;
        } else this.#link.retry();
    }
    sending("wish", Boolean(this.#wish ?? this.#unanswered));
    holdPlayer(this.#busy);
    this.#deliver(message);
  }

  /** A snapshot that merely crosses the wish on its way is no answer. @param {Message} message */
  #answersWish(message) {
    if (message.type === "error") return message.ref === ENTERING;
    const wish = this.#unanswered?.type;
    if (message.type === "room")
      return message.ref === ENTERING || (wish === "queue" && message.code !== this.room?.code);
    return message.type === (wish === "leave" ? "left" : "queued");
  }

  /** @param {Message} answer */
  #settleWish(answer) {
    const [wish, parked = []] = [this.#unanswered, this.#parked];
    this.#unanswered = this.#parked = undefined;
    if (answer.type !== "error") return;
    this.#readyOnEntry = false;
    if (answer.code === "no_such_room" || answer.code === "removed") dropVisit(wish?.code);
    // The player is still where they were.
    for (const message of parked) this.#receive(message);
  }

  #leaveQueue() {
    this.queue = undefined;
    tab.set("queue", false);
  }

  /** @param {Welcome} welcome */
  #welcome({ player, token, name, room }) {
    const watch = !this.room?.players.some((seat) => seat.id === this.me);
    this.online = true;
    this.me = player;
    this.#lostToken = "";
    rememberPlayer(token, name);
    if (this.name === this.#knownName || (room && !this.#wish)) this.name = name;
    this.#knownName = name;
    // To be in another room than before is to have been heard, unless the wish was to leave.
    if (!room || room === this.room?.code || this.#unanswered?.type === "leave") this.#wish ??= this.#unanswered;
    this.#unanswered = undefined;
    if (!room && this.room) {
      // The seat was given up while this tab was away, so ask for it again.
      this.#wish ??= { type: "join", code: this.room.code, watch };
      this.room = undefined;
    }
    this.#wish ??= room ? undefined : this.queue;
    // After a reload the address still names the room, and joining it again would turn a watcher into a player.
    if (room && this.#wish?.type === "join" && this.#wish.code === room && !this.#wish.key) this.#wish = undefined;
    this.#parked = room && !this.room && this.#wish ? [] : undefined;
    this.#sendWish();
  }

  /** @param {string} name */
  #remember(name) {
    this.name = this.#knownName = name;
    rememberPlayer(tab.text("token"), name);
  }
}
