// All tabs of a browser are one person, each on a seat of its own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { api } from "../../static/js/lib/api.js";
import { shownName, useLanguage } from "../../static/js/lib/i18n.js";
import { dropPerson, switchPerson, typeName } from "../../static/js/net/person.js";
import { rejoinCommand } from "../../static/js/net/seats.js";
import { contentsOf, room, Tab, typesOf, withoutRefs } from "./tab.js";

const JOIN = { type: "join", code: "AAA" };
const ANN = { token: "token", name: "Ann" };
const AS_GUEST = {
  you: "me+2",
  players: [
    { id: "me", name: "Ann" },
    { id: "me+2", name: "Ann" },
  ],
};
const AS_TEACHER = { you: "me", class_name: "7B", players: [], watchers: [{ id: "me" }], teachers: ["me"] };

const local = () => contentsOf(window.localStorage);

async function helloOf(tab) {
  tab.session.connect();
  return tab.welcome();
}

test("every tab has the browser's token, and a seat that only a reload shares", async (t) => {
  let tab = Tab.open(t);
  const first = await helloOf(tab);
  tab = tab.reload();
  const reloaded = await helloOf(tab);
  const second = await helloOf(tab.another());
  assert.deepEqual([first.token, reloaded.token, second.token], [undefined, "token", "token"]);
  assert.deepEqual([reloaded.seat === first.seat, second.seat === first.seat], [true, false]);
  assert.deepEqual(local(), ANN);
});

test("a page that enters no room leaves the tab's seat alone", async (t) => {
  const tab = Tab.open(t);
  const { seat } = await helloOf(tab);
  const seatless = await helloOf(tab.reload({ seatless: true }));
  assert.ok(seatless.seat && seatless.seat !== seat);
  assert.equal(contentsOf(window.sessionStorage).seat, seat);
});

test("of two tabs that start at once, the later gives its new person up before it does anything", async (t) => {
  const tab = Tab.open(t);
  tab.session.go(JOIN);
  await tab.accept();
  const spare = tab.socket;
  tab.storageBecomes({ token: "first", name: "Bob" });
  await tab.tell({ type: "welcome", player: "spare", token: "spare", name: "Ann", room: null });
  const hello = await tab.welcome();
  assert.deepEqual([typesOf(spare.sent), hello.token, typesOf(tab.take())], [["forget"], "first", ["join"]]);
  assert.deepEqual([tab.session.me, local().token], ["me", "first"]);
});

test("if both had stored a token, the tab whose token lost joins again with the other", async (t) => {
  const tab = await Tab.inRoom(t);
  const loser = tab.socket;
  tab.storageBecomes({ token: "winner", name: "Bob" });
  const hello = await tab.welcome();
  assert.deepEqual([typesOf(loser.sent), hello.token, typesOf(tab.take())], [["leave"], "winner", ["join"]]);
});

test("a token that the server no longer knows is replaced", async (t) => {
  const tab = Tab.open(t, { local: { token: "lapsed", name: "Ann" } });
  tab.session.connect();
  await tab.welcome(undefined, { token: "new" });
  assert.deepEqual([local().token, tab.socketCount], ["new", 1]);
});

test("a guest is a guest through later snapshots, renames only itself, and is the person in the next room", async (t) => {
  const tab = await Tab.inRoom(t, AS_GUEST);
  const { session } = tab;
  session.request({ type: "rename", name: "Bob" });
  await tab.ok(tab.take()[0], { type: "renamed", name: "Bob" }, room("AAA"));
  assert.deepEqual([session.me, session.isGuest, session.keepsResults, session.name], ["me+2", true, false, "Bob"]);
  assert.deepEqual(local(), ANN);
  session.go({ type: "queue", game: "rps" });
  await tab.ok(tab.take()[0], { type: "queued", game: "rps", rules: "duel" }, room("BBB"));
  assert.deepEqual([session.me, session.isGuest, session.keepsResults, session.name], ["me", false, true, "Ann"]);
});

test("a typed name outlasts other pages, and is sent once on the way into a room", async (t) => {
  let tab = Tab.open(t, { local: ANN });
  typeName("Anna  Lee");
  await tab.reload({ seatless: true }).session.connect();
  await tab.welcome(undefined, { name: "Ann" });
  tab = tab.reload();
  assert.equal(tab.session.name, "Anna  Lee");
  tab.session.go(JOIN);
  await tab.welcome(undefined, { name: "Ann" });
  const [rename, join] = tab.take();
  await tab.ok(rename, { type: "renamed", name: "Anna Lee" });
  assert.deepEqual([rename.name, join.type, local()], ["Anna  Lee", "join", { ...ANN, name: "Anna Lee" }]);
});

test("an ordinary join is a pupil's, even in the tab that is still in the room as its teacher", async (t) => {
  const tab = (await Tab.inRoom(t, AS_TEACHER)).reload();
  tab.session.go(JOIN);
  await tab.welcome(room("AAA", AS_TEACHER));
  assert.deepEqual(withoutRefs(tab.take()), [{ ...JOIN, as_teacher: false, take_turns: true }]);
});

test("a teacher stays one through a lapsed seat, a reload and taking a seat, but not once she has left", async (t) => {
  const asTeacher = { ...JOIN, watch: true, as_teacher: true, begins_lesson: false };
  const tab = await Tab.inRoom(t, AS_TEACHER);
  await tab.reconnect();
  const [again] = tab.take();
  await tab.ok(again, room("AAA", AS_TEACHER));
  tab.session.request({ ...JOIN, watch: false });
  assert.deepEqual(withoutRefs([again, ...tab.take()]), [asTeacher, { ...asTeacher, watch: false, take_turns: true }]);
  assert.deepEqual([rejoinCommand("AAA"), tab.session.keepsResults], [asTeacher, false]);
  await tab.tell({ type: "left", reason: "asked" });
  assert.deepEqual(rejoinCommand("AAA"), { ...JOIN, watch: false, as_teacher: false });
});

test("someone in line for a seat asks for a turn again once their place has lapsed", async (t) => {
  const tab = await Tab.inRoom(t, { you: "me", players: [], watchers: [{ id: "me", name: "Ann" }], next_up: ["me"] });
  await tab.reconnect();
  assert.deepEqual(withoutRefs(tab.take()), [{ ...JOIN, watch: false, as_teacher: false, take_turns: true }]);
});

test("a watcher who waits for a lesson is still one after a drop", async (t) => {
  const tab = Tab.open(t);
  tab.session.go({ ...JOIN, watch: true });
  await tab.welcome();
  await tab.ok(tab.take()[0], room("AAA", { you: "me", players: [], class_name: "", awaits_lesson: true }));
  await tab.reconnect();
  assert.equal(tab.take()[0].watch, true);
});

test("a personal command, or one that names a class, is sent after leaving a room and gives its reply", async (t) => {
  const tab = await Tab.inRoom(t);
  await tab.tell({ type: "left", reason: "asked" });
  const asked = [tab.session.ask({ type: "rooms" }), tab.session.ask({ type: "class_info", code: "BBB" })];
  const [rooms, info] = tab.take();
  await tab.ok(rooms, { type: "rooms", rooms: ["one"] });
  await tab.refuse(info, "not_host");
  const replies = await Promise.all(asked);
  assert.deepEqual([replies[0].rooms, replies[1], tab.refusals], [["one"], undefined, ["not_host"]]);
});

test("what the page asks for by itself shows neither as sending nor as refused", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.session.request({ type: "bests" });
  tab.wait(1000);
  assert.equal(tab.stalled, false);
  await tab.refuse(tab.take()[0], "too_many");
  assert.deepEqual(tab.refusals, []);
});

test("a request for a match, and no other, says who asks", async (t) => {
  const { seat } = await helloOf(Tab.open(t));
  const fetched = t.mock.method(globalThis, "fetch", async () => new Response("{}")).mock;
  await Promise.all([api("matches/m"), api("rooms")]);
  assert.deepEqual(
    fetched.calls.map((call) => call.arguments[1].headers),
    [{ Authorization: "Bearer token", "QuickHit-Seat": seat }, undefined],
  );
});

test("starting afresh keeps only the computer's preferences, and a late message stores nothing", async (t) => {
  const tab = Tab.open(t, { local: { ...ANN, language: "zh-CN", lists: {}, slips: [] }, session: { words: "a" } });
  await helloOf(tab);
  dropPerson("?room=AAA");
  await tab.tell({ type: "renamed", name: "Ann" });
  assert.deepEqual([Object.keys(local()), contentsOf(window.sessionStorage)], [["language", "reset"], {}]);
  assert.deepEqual(tab.restarts, ["?room=AAA"]);
});

test("another tab then leaves its room and goes to the front page", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.storageBecomes({ reset: "new" });
  tab.wait(20_000);
  assert.deepEqual([typesOf(tab.take()), tab.restarts, tab.socketCount], [["leave"], ["./"], 1]);
});

test("a tab that slept through it neither says hello as the last person nor keeps anything of them", async (t) => {
  const tab = await Tab.inRoom(t, AS_TEACHER);
  tab.drop();
  tab.storageBecomes({ reset: "new" }, { isHeard: false });
  tab.wait(250);
  assert.equal(await tab.accept(), undefined);
  assert.deepEqual([tab.reload().wasEmptied, contentsOf(window.sessionStorage)], [true, { reset: "new" }]);
  assert.equal(tab.reload().wasEmptied, false);
});

test("being forgotten on another device empties this browser too", async (t) => {
  const tab = await Tab.inRoom(t);
  await tab.tell({ type: "left", reason: "forgotten" }, { type: "forgotten" });
  assert.deepEqual([Object.keys(local()), tab.restarts], [["reset"], ["./"]]);
});

for (const keepsBoth of [true, false]) {
  test(`a person who arrives ${keepsBoth ? "adopts" : "replaces"} the browser's own`, (t) => {
    Tab.open(t, { local: { ...ANN, typed_name: "Anna", slips: [], lists: {} } });
    switchPerson({ token: "carried", name: "Bob" }, keepsBoth, "?me");
    const { reset, ...rest } = local();
    assert.ok(reset);
    assert.deepEqual(rest, {
      token: "carried",
      name: "Bob",
      lists: {},
      ...(keepsBoth && { adopting: "token", slips: [] }),
    });
  });
}

test("a former player's name is translated, and no other", async () => {
  document.documentElement = {};
  await useLanguage("zh-CN");
  assert.deepEqual(["A former player", "A former player (2)", "A former player's cat"].map(shownName), [
    "已注销的玩家",
    "已注销的玩家 (2)",
    "A former player's cat",
  ]);
});
