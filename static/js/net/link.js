const CLOSE_REPLACED = 4001;
const TICK_MS = 1000;
// With a tick of slack each, these notice a silent network within 12 s.
const PING_AFTER_MS = 4000;
const REPLY_WITHIN_MS = 6000;
// A gap this long between ticks means that the page was frozen or the device slept.
const SLEEP_MS = 3000;
const FIRST_RETRY_MS = 250;
// Several tries must fit into the 30 s for which a seat is held.
const LONGEST_RETRY_MS = 4000;

/**
 * @typedef {object} Owner
 * @property {() => void} opened
 * @property {(message: import("../types.js").Message) => void} received
 * @property {(why: "lost" | "replaced") => void} closed
 * @property {() => void} woke
 */

/** A websocket that notices silence and comes back by itself. */
export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #owner;
  #failures = 0;
  #retry = 0;
  #heardAt = 0;
  #askedAt = 0;
  #tickedAt = Date.now();
  #slept = false;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
    setInterval(() => this.#tick(), TICK_MS);
    document.addEventListener("visibilitychange", () => this.#tick());
    addEventListener("online", () => this.#retry && this.open());
  }

  get active() {
    return Boolean(this.#socket || this.#retry);
  }

  open() {
    this.close();
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#askedAt = Date.now();
    socket.onopen = () => this.#owner.opened();
    socket.onmessage = ({ data }) => {
      const message = { ...JSON.parse(data), at: performance.now() };
      this.#heardAt = Date.now();
      this.#askedAt = 0;
      if (message.type === "welcome") this.#failures = 0;
      this.#owner.received(message);
    };
    socket.onclose = ({ code }) => {
      if (code !== CLOSE_REPLACED) return this.retry();
      this.close();
      this.#owner.closed("replaced");
    };
  }

  close() {
    clearTimeout(this.#retry);
    this.#retry = 0;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }

  /** Gives this socket up. The jitter keeps a whole class from returning in one instant. */
  retry() {
    this.close();
    const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#retry = setTimeout(() => this.open(), (longest * (1 + Math.random())) / 2);
    this.#owner.closed("lost");
  }

  /** @param {import("../types.js").Command} command */
  send(command) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(command));
  }

  // Wall-clock time, because performance.now() stands still while some devices sleep.
  #tick() {
    const now = Date.now();
    if (Math.abs(now - this.#tickedAt) > SLEEP_MS) {
      this.#slept = true;
      this.#heardAt = 0;
    }
    this.#tickedAt = now;
    if (this.#slept && !document.hidden) {
      this.#slept = false;
      if (this.#socket) this.#owner.woke();
    }
    if (!this.#socket) return;
    if (this.#askedAt) {
      if (Math.abs(now - this.#askedAt) > REPLY_WITHIN_MS) this.retry();
    } else if (now - this.#heardAt > PING_AFTER_MS) {
      this.#askedAt = now;
      this.send({ type: "ping" });
    }
  }
}
