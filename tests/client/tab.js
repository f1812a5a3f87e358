// A tab's session against a fake socket and mocked timers. The test plays the server.
const sockets = [];

class FakeSocket {
  static OPEN = 1;
  readyState = 0;
  sent = [];

  constructor() {
    sockets.push(this);
  }

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.readyState = 3;
  }
}

/** A storage area, whose keys are its own properties as a browser's are. */
class Storage {
  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, text) {
    this[key] = text;
  }

  removeItem(key) {
    delete this[key];
  }
}

/** Those of the page that is open. */
let listeners = [];

Object.assign(globalThis, {
  WebSocket: FakeSocket,
  window: {},
  document: { hidden: false, addEventListener() {} },
  location: { href: "http://127.0.0.1/" },
  addEventListener: (type, listener) => listeners.push({ type, listener }),
});
// Only now, since these read the globals as they load.
const { Session } = await import("../../static/js/net/session.js");
const { openTab } = await import("../../static/js/net/person.js");

/** All that a storage area holds, by key. */
export function contentsOf(area) {
  return Object.fromEntries(
    Object.entries(area).map(([key, text]) => [key.replace("quickhit.", ""), JSON.parse(text)]),
  );
}

function storageOf(contents = {}) {
  const area = new Storage();
  for (const [key, value] of Object.entries(contents)) area.setItem(`quickhit.${key}`, JSON.stringify(value));
  return area;
}

/** Lets every promise that can settle do so. */
export const settled = () => new Promise(setImmediate);

/** A snapshot in which the tab's player has a seat. */
export function room(code, fields = {}) {
  const players = [{ id: "me", label: "Ann" }];
  return { type: "room", code, players, watchers: [], match: null, played: 0, revision: 1, ...fields };
}

export const withoutRefs = (commands) => commands.map(({ ref: _, ...command }) => command);
export const typesOf = (messages) => messages.map(({ type }) => type);

export class Tab {
  /** All that the listener was given. */
  received = [];
  closings = [];
  stalled = false;
  /** The addresses that the page has been told to load. */
  restarts = [];

  /** A tab of a browser that has only this stored. */
  static open(t, { local, session } = {}) {
    t.mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"] });
    sockets.length = 0;
    Object.assign(window, { localStorage: storageOf(local), sessionStorage: storageOf(session) });
    return new Tab(t.mock.timers);
  }

  /** A tab in the lobby of the room AAA, with nothing pending and nothing heard yet. */
  static async inRoom(t, fields) {
    const tab = Tab.open(t);
    tab.session.go({ type: "join", code: "AAA" });
    await tab.welcome();
    await tab.ok(tab.take()[0], room("AAA", fields));
    tab.received.length = 0;
    return tab;
  }

  constructor(timers, options) {
    this.timers = timers;
    listeners = [];
    this.wasEmptied = openTab((address) => this.restarts.push(address));
    const listener = {
      received: (message) => {
        this.received.push(message);
        return this.handling;
      },
      closed: (why) => this.closings.push(why),
      stalled: (stalled) => {
        this.stalled = stalled;
      },
    };
    this.session = new Session(listener, "Ann", options);
  }

  get socket() {
    return sockets.at(-1);
  }

  get socketCount() {
    return sockets.length;
  }

  /** The codes of the refusals that a player would read. */
  get refusals() {
    return this.received.filter(({ type, quiet }) => type === "error" && !quiet).map(({ code }) => code);
  }

  /** The snapshots that a player would see. */
  get rooms() {
    return this.received.filter(({ type }) => type === "room");
  }

  /** The same tab after a reload, with its storage. */
  reload(options) {
    this.socket?.close();
    return new Tab(this.timers, options);
  }

  /** Another tab of the same browser, in place of this one. */
  another() {
    window.sessionStorage = storageOf();
    return this.reload();
  }

  /** Another tab has changed the browser's storage to this. */
  storageBecomes(contents, { isHeard = true } = {}) {
    window.localStorage = storageOf(contents);
    for (const { type, listener } of listeners) if (isHeard && type === "storage") listener();
  }

  /** In steps, or the link would take the gap for the device's sleep. */
  wait(ms) {
    for (let left = ms; left > 0; left -= 50) this.timers.tick(Math.min(50, left));
  }

  /** What the newest socket has sent since the last call, less pings. */
  take() {
    return this.socket.sent.splice(0).filter(({ type }) => type !== "ping");
  }

  async tell(...messages) {
    for (const message of messages) this.socket.onmessage({ data: JSON.stringify(message) });
    await settled();
  }

  /** Answers a command, after the messages that show its effect. */
  ok({ ref }, ...effects) {
    return this.tell(...effects, { type: "ok", ref });
  }

  refuse({ ref }, code) {
    return this.tell({ type: "error", code, message: "", ref });
  }

  /** Opens the newest socket, and gives its `hello`. */
  async accept() {
    this.socket.readyState = FakeSocket.OPEN;
    this.socket.onopen();
    await settled();
    return this.take()[0];
  }

  /** Accepts the newest socket, and resumes the player in the room of this snapshot, or in none. Gives the `hello`. */
  async welcome(snapshot, fields = {}) {
    const hello = await this.accept();
    const { name, token = "token" } = hello;
    await this.tell({ type: "welcome", player: "me", token, name, room: snapshot?.code ?? null, ...fields });
    if (snapshot) await this.tell(snapshot);
    return hello;
  }

  drop(code = 1006) {
    this.socket.onclose({ code });
  }

  /** Waits for the link's next try, and welcomes it. */
  async comeBack(snapshot, fields) {
    this.wait(250);
    await this.welcome(snapshot, fields);
  }

  async reconnect(snapshot, fields) {
    this.drop();
    await this.comeBack(snapshot, fields);
  }
}
