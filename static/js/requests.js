import { t } from "./i18n.js";
import { sending, toast } from "./notices.js";

/** @import {Command, Message, Room} from "./types.js" */

/** The `ref` of a request to start or end a match, which needs no word if that has happened meanwhile. */
export const REPEATED = "repeated";

const REPLIES = ["left", "error", "exported", "renamed", "carry_code", "forgotten", "host_key", "class_history"];

/** @param {Room | undefined} room */
const stageOf = (room) => [room?.code, room?.played, room?.match].join();

/** Commands to a room that have had no answer yet. They are sent again after a drop, unless the room has moved on. */
export class Requests {
  /** @type {Command[]} */
  #open = [];
  #stage = "";
  #resuming = false;
  #answered = false;
  #send;

  /** @param {(command: Command) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Command} command @param {Room | undefined} room */
  add(command, room) {
    this.#stage = stageOf(room);
    this.#answered = false;
    this.#keep([...this.#open, command]);
    this.#send(command);
  }

  /** Whether a match has begun or ended since the last request. @param {Room | undefined} room */
  overtaken(room) {
    return stageOf(room) !== this.#stage;
  }

  /** @param {Message} message @param {boolean} allRead By the server. Until then, a `room` may be other news. */
  handle(message, allRead) {
    this.#answered ||= message.type === "room";
    if (message.type === "welcome") this.#resuming = true;
    else if (message.type === "room" && this.#resuming) {
      this.#resuming = false;
      if (this.overtaken(message)) this.#giveUp();
      else for (const command of this.#open) this.#send(command);
    } else if (REPLIES.includes(message.type) || (this.#answered && allRead && !this.#resuming)) this.#keep([]);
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
