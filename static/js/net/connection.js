import { Link } from "./link.js";
import * as person from "./person.js";

/** @import {Command, Message, Welcome} from "../types.js" */

/**
 * @typedef {object} Owner
 * @property {(message: Message) => void} received
 * @property {() => void} interrupted Nothing sent from now on is heard, until the next `welcome`.
 * @property {(why: "lost" | "replaced") => void} closed
 * @property {() => void} woke
 * @property {() => void} quitting The last chance to send anything as this person.
 */

/** A link on which the tab says hello as the browser's person, and which follows a change of that person. */
export class Connection {
  /** Whether the server has welcomed it. */
  online = false;
  /** What the last `hello` said, and then what its `welcome` did. */
  #greeting = { token: "", name: "" };
  #owner;
  #link;

  /** @param {Owner} owner @param {string} suggestedName @param {() => string} seat */
  constructor(owner, suggestedName, seat) {
    this.#owner = owner;
    this.#link = new Link({
      opened: () => this.#greet(suggestedName, seat()),
      received: (message) => this.#receive(message),
      closed: (why) => {
        this.#interrupt();
        owner.closed(why);
      },
      woke: owner.woke,
    });
    addEventListener("storage", () => this.#followBrowser());
  }

  /** Whether there is a socket, or one on its way. */
  get active() {
    return this.#link.active;
  }

  open() {
    this.#interrupt();
    this.#link.open();
  }

  quit() {
    if (this.online) this.#owner.quitting();
    this.#link.close();
  }

  /** @param {Command} command */
  send(command) {
    if (this.online) this.#link.send(command);
  }

  #interrupt() {
    this.online = false;
    this.#owner.interrupted();
  }

  /** @param {string} suggestedName @param {string} seat */
  #greet(suggestedName, seat) {
    if (person.wasReset()) return this.quit();
    const [token, name] = [person.ownToken(), person.ownName() || suggestedName];
    this.#greeting = { token, name };
    this.#link.send({ type: "hello", name, token: token || undefined, seat });
  }

  /** Another tab has written to the browser's storage. */
  #followBrowser() {
    if (person.wasReset()) this.quit();
    else if (this.online && ![this.#greeting.token, ""].includes(person.ownToken())) {
      this.quit();
      this.open();
    }
  }

  /** Whether the server has made a new person for this tab, while another tab got one first. @param {Welcome} welcome */
  #isSpare({ token }) {
    const sent = this.#greeting.token;
    return token !== sent && ![sent, ""].includes(person.ownToken());
  }

  /** @param {Message} message */
  #receive(message) {
    if (person.wasReset()) return this.quit();
    if (message.type === "welcome" && this.#isSpare(message)) {
      this.#link.send({ type: "forget" });
      return this.open();
    }
    if (message.type === "welcome") this.#welcome(message);
    else if (message.type === "bests") person.rememberFigures(message);
    else if (message.type === "forgotten") {
      this.#link.close();
      person.dropPerson("./");
    } else if (message.type === "error" && !this.online) this.#refused(message.code);
    this.#owner.received(message);
  }

  /** @param {Welcome} welcome */
  #welcome({ token, name }) {
    // A new person has the name of the hello, though the server may have tidied it.
    if (token !== this.#greeting.token) person.settleTypedName(this.#greeting.name);
    this.online = true;
    this.#greeting = { token, name };
    person.rememberPerson(token, name);
  }

  /** Of all that a `hello` is refused for, only a bad name needs the player's help. @param {string} code */
  #refused(code) {
    if (code !== "bad_name") return this.#link.retry();
    this.#link.close();
    person.settleTypedName(this.#greeting.name);
  }
}
