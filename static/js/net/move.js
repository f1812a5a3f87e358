import { t } from "../lib/i18n.js";
import { tab } from "../lib/storage.js";
import { sending, toast } from "../ui/notices.js";

/** @import {Command, Message, Session} from "../types.js" */

const RESEND_MS = 1000;

/**
 * The move that the server has yet to acknowledge. It outlives a reload, and is only ever sent again for the turn
 * (one step of one match) that it was made in.
 */
export class PendingMove {
  #session;
  #timer = 0;

  /** @param {Session} session @param {AbortSignal} signal */
  constructor(session, signal) {
    this.#session = session;
    signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      sending("move", false);
    });
  }

  get command() {
    return /** @type {Command | null} */ (tab.get("move"));
  }

  /** @param {string} turn @param {Command} command */
  send(turn, command) {
    tab.set("move", { ...command, ref: turn });
    this.#resend();
  }

  /** The server says that this turn is open and awaits a move. @param {string} turn */
  opened(turn) {
    if (this.command?.ref === turn) this.#resend();
    else this.settle();
  }

  /** @param {Message & {type: "error"}} error */
  refused({ code, ref }) {
    if (!ref || ref !== this.command?.ref) return;
    if (code === "unavailable") {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#resend(), RESEND_MS);
    } else this.settle();
  }

  settle() {
    clearTimeout(this.#timer);
    tab.set("move", null);
    sending("move", false);
  }

  /** The turn has ended without a move from this player, who is told if they had made one. */
  expire() {
    if (this.command) toast(t("link.too_late"));
    this.settle();
  }

  #resend() {
    clearTimeout(this.#timer);
    sending("move", Boolean(this.command));
    if (this.command) this.#session.send(this.command);
  }
}
