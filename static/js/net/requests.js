import { t } from "../lib/i18n.js";
import { sending, toast } from "../ui/notices.js";
import { seatOf } from "./seats.js";

/** @import {Command, Message, Room} from "../types.js" */

/** The `ref` of a request to start or end a match, which needs no word if that has happened meanwhile. */
export const REPEATED = "repeated";

/** Any other command is answered by `room`. @type {Record<string, string>} */
const REPLY_TO = {
  export: "exported",
  rename: "renamed",
  carry: "carry_code",
  forget: "forgotten",
  host_key: "host_key",
  class_history: "class_history",
};

/** @param {Room | undefined} room */
const stageOf = (room) => [room?.code, room?.played, room?.match].join();

/** @param {Command | undefined} command */
const optionsOf = (command) => command?.type === "configure" && Object.keys(command).join();

/** @param {Command} command @param {Room} room @param {string} me */
function isMet({ type, ready = true }, room, me) {
  if (type === "start") return room.starting;
  if (type === "stop") return !room.starting && !room.match;
  return type === "ready" && ready === seatOf(room, me)?.ready;
}

/** A snapshot may be news of someone else, and these have a surer answer. @param {Command} command */
const outlastsNews = ({ type }) => type in REPLY_TO || ["ready", "start", "stop"].includes(type);

/** Commands to a room that have had no answer yet. They are sent again after a drop, unless the room has moved on. */
export class Requests {
  /** @type {Command[]} */
  #open = [];
  #stage = "";
  #resuming = false;
  #send;

  /** @param {(command: Command) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Command} command @param {Room | undefined} room */
  add(command, room) {
    this.#stage = stageOf(room);
    // Or a held arrow key is sent again as a flood.
    if (optionsOf(command) && optionsOf(command) === optionsOf(this.#open.at(-1))) this.#open.pop();
    this.#keep([...this.#open, command]);
    this.#send(command);
  }

  /** Whether a match has begun or ended since the last request. @param {Room | undefined} room */
  overtaken(room) {
    return stageOf(room) !== this.#stage;
  }

  /** @param {Message} message @param {string} me */
  handle(message, me) {
    if (message.type === "welcome") this.#resuming = true;
    else if (message.type === "room") {
      this.#keep(this.#open.filter((command) => !isMet(command, message, me)));
      if (this.#resuming) this.#resume(message);
      else this.#keep(this.overtaken(message) ? [] : this.#open.filter(outlastsNews));
    } else if (message.type === "left" || message.type === "error") this.#keep([]);
    else {
      const answered = this.#open.findIndex(({ type }) => REPLY_TO[type] === message.type);
      if (answered >= 0) this.#keep(this.#open.slice(answered + 1));
    }
  }

  /** @param {Room} room */
  #resume(room) {
    this.#resuming = false;
    if (this.overtaken(room)) this.#giveUp();
    else for (const command of this.#open) this.#send(command);
  }

  #giveUp() {
    if (this.#open.some(({ ref }) => ref !== REPEATED)) toast(t("link.too_late"));
    this.#keep([]);
  }

  /** @param {Command[]} open */
  #keep(open) {
    this.#open = open;
    sending("request", open.length > 0);
  }
}
