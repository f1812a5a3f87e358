import { t } from "./i18n.js";
import { Link } from "./link.js";
import { sending } from "./notices.js";
import { REPEATED, Requests } from "./requests.js";
import { device, tab } from "./storage.js";

/** @import {Command, Message, Queue, Room, Welcome} from "./types.js" */

/** The `ref` of a command that should put the player into a room or a queue. */
export const ENTERING = "entering";

export function suggestName() {
  const pick = (/** @type {string} */ key) => {
    const words = t(key).split(",");
    return words[Math.floor(Math.random() * words.length)];
  };
  return t("name.pattern", { adjective: pick("name.adjectives"), animal: pick("name.animals") });
}

/** This tab's player: who they are, where they are, and getting them back there after a drop. */
export class Session {
  me = "";
  name = device.text("name") || suggestName();
  /** @type {Room | undefined} */
  room;
  /** @type {Queue | undefined} */
  queue;
  online = false;
  #storedName = "";
  /** @type {Command | undefined} */
  #wish;
  /** A wish that was sent, and may have been lost with the socket. @type {Command | undefined} */
  #unanswered;
  #readyOnEntry = false;
  #replaced = false;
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
      opened: () => {
        this.#link.send({ type: "hello", name: this.#storedName || this.name, token: tab.text("token") || undefined });
      },
      received: (message) => this.#receive(message),
      closed: (why) => {
        this.online = false;
        this.#replaced = why === "replaced";
        closed(why);
      },
      // Only resuming tells the true time left.
      woke: () => this.room?.match && this.connect(),
    });
  }

  connect() {
    this.online = this.#replaced = false;
    this.#link.open();
  }

  connectAsNewPlayer() {
    tab.set("token", "");
    this.connect();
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
    this.go({ type: "leave" });
    if (this.online) return;
    this.#unanswered = this.room = this.queue = undefined;
    this.#deliver({ type: "left", reason: "asked", at: 0 });
  }

  #sendWish() {
    if (!this.#wish) return;
    if (!this.room && this.name !== this.#storedName) this.send({ type: "rename", name: this.name });
    this.send({ ...this.#wish, ref: ENTERING });
    this.#unanswered = this.#wish;
    this.#wish = undefined;
  }

  /** @param {Message} message */
  #receive(message) {
    if (this.#answersWish(message)) this.#unanswered = undefined;
    this.#requests.handle(message);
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
        this.#leaveQueue();
        break;
      case "queued":
        this.room = undefined;
        this.queue = { type: "queue", game: message.game, rules: message.rules };
        break;
      case "left":
        this.room = undefined;
        this.#leaveQueue();
        tab.set("watching", false);
        break;
      case "error":
        if (this.online) {
          if (message.code === "bad_name") this.name = this.#storedName;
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

  #leaveQueue() {
    this.queue = undefined;
    tab.set("queue", false);
  }

  /** @param {Welcome} welcome */
  #welcome({ player, token, name, room }) {
    const watch = !this.room?.players.some((seat) => seat.id === this.me);
    this.online = true;
    this.me = player;
    tab.set("token", token);
    if (room || !this.#wish || name === this.name) this.#remember(name);
    this.#storedName = name;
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
    if (room && this.#wish?.type === "join" && this.#wish.code === room) this.#wish = undefined;
    this.#sendWish();
  }

  /** @param {string} name */
  #remember(name) {
    this.name = this.#storedName = name;
    device.set("name", name);
  }
}
