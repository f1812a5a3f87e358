// Getting into a room, out of it, and back to it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { typeName } from "../../static/js/net/person.js";
import { room, Tab, typesOf, withoutRefs } from "./tab.js";

const CREATE = { type: "create", game: "rps" };
const QUEUE = { type: "queue", game: "rps", rules: "duel" };
const QUEUED = { ...QUEUE, type: "queued" };
const LOCK = { type: "configure", locked: true };
const LEFT = { type: "left", reason: "asked" };
const REPLACED = 4001;

const codesOf = (snapshots) => snapshots.map(({ code }) => code);

test("a join that was lost with its socket is sent again", async (t) => {
  const tab = Tab.open(t);
  tab.session.go({ type: "join", code: "AAA" });
  await tab.welcome();
  const lost = tab.take();
  await tab.reconnect();
  assert.deepEqual(typesOf(lost), ["join"]);
  assert.deepEqual(tab.take(), lost);
});

test("Play, pressed twice and with its answer lost, leads into one room and its match", async (t) => {
  const tab = Tab.open(t);
  tab.session.go(CREATE, { ready: true });
  await tab.welcome();
  tab.session.go(CREATE, { ready: true });
  const lost = tab.take();
  await tab.reconnect(room("BBB"));
  assert.equal(lost.length, 1);
  assert.deepEqual(tab.take(), lost);
  await tab.ok(lost[0], room("BBB"));
  assert.deepEqual([tab.rooms[0].code, tab.rooms[0].passing], ["BBB", true]);
});

test("Play alone during a drop leaves the old room for the new, and can start there at once", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.drop();
  tab.session.go(CREATE, { ready: true });
  await tab.comeBack(room("AAA"));
  await tab.tell(room("BBB"));
  tab.session.request({ type: "ready" });
  assert.deepEqual(typesOf(tab.take()), ["create", "ready"]);
  assert.deepEqual(
    tab.rooms.map(({ passing }) => passing),
    [undefined, true],
  );
});

test("a press in a room that is being left does not reach the next one", async (t) => {
  const tab = await Tab.inRoom(t);
  const old = tab.session.room;
  tab.session.go(CREATE);
  assert.equal((await tab.session.request(LOCK)).type, "error");
  const [create, ...others] = tab.take();
  await tab.ok(create, room("BBB"));
  assert.equal((await tab.session.request({ type: "ready" }, old)).type, "error");
  assert.deepEqual([others, tab.take(), tab.refusals], [[], [], []]);
});

test("what was pending for one room is not sent to another, and the player is told", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.session.request({ type: "ready" });
  tab.session.request(LOCK);
  tab.session.request({ type: "rename", name: "Anna" });
  await tab.reconnect(room("BBB"));
  assert.deepEqual([typesOf(tab.take()), tab.refusals], [["rename"], ["stale"]]);
});

test("being removed ends what was pending for the room, without a second word", async (t) => {
  const tab = await Tab.inRoom(t);
  const answer = tab.session.request({ type: "ready" });
  await tab.tell({ type: "left", reason: "removed" });
  await tab.refuse(tab.take()[0], "not_now");
  assert.deepEqual([(await answer).type, tab.refusals], ["error", []]);
});

for (const watch of [false, true]) {
  test(`a ${watch ? "watcher's" : "player's"} lapsed place is taken again before all that is pending`, async (t) => {
    const tab = await Tab.inRoom(t, watch ? { players: [], watchers: [{ id: "me" }] } : {});
    tab.session.request(LOCK);
    await tab.reconnect();
    tab.session.request({ type: "export" });
    assert.deepEqual(withoutRefs(tab.take()), [
      { type: "join", code: "AAA", watch, as_teacher: false, ...(!watch && { take_turns: true }) },
      { ...LOCK, revision: 1 },
      { type: "export" },
    ]);
  });
}

test("if the room has gone meanwhile, that is the only refusal", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.session.request(LOCK);
  await tab.reconnect();
  const [join, lock] = tab.take();
  await tab.refuse(join, "no_such_room");
  await tab.refuse(lock, "not_now");
  assert.deepEqual([tab.session.room, tab.refusals], [undefined, ["no_such_room"]]);
});

test("after a reload the room of the address is not joined again, unless it asks for another role", async (t) => {
  let tab = await Tab.inRoom(t);
  for (const watch of [false, true]) {
    tab = tab.reload();
    tab.session.go({ type: "join", code: "AAA", watch });
    await tab.welcome(room("AAA"));
    assert.deepEqual([typesOf(tab.take()), tab.refusals], [watch ? ["join"] : [], []]);
  }
});

test("a room that the player was left in is not shown on the way to another", async (t) => {
  const tab = Tab.open(t);
  tab.session.go(CREATE, { ready: true });
  await tab.welcome(room("OLD", { match: "m" }));
  await tab.tell({ type: "prompt" });
  await tab.ok(tab.take()[0], room("NEW"));
  assert.deepEqual(typesOf(tab.received), ["welcome", "room", "ok"]);
  assert.deepEqual([tab.session.room.code, tab.session.room.passing], ["NEW", true]);
});

test("it is shown, with its match, if the way there is refused", async (t) => {
  const tab = Tab.open(t);
  tab.session.go(CREATE, { ready: true });
  await tab.welcome(room("OLD"));
  await tab.tell({ type: "countdown" });
  await tab.refuse(tab.take()[0], "too_many");
  assert.deepEqual(typesOf(tab.received), ["welcome", "room", "countdown", "error"]);
  assert.deepEqual([tab.session.room.code, tab.session.room.passing], ["OLD", undefined]);
});

test("who leaves during a drop is out at once, and the server hears of it after the earlier presses", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.drop();
  tab.session.request(LOCK);
  tab.session.leave();
  assert.deepEqual(typesOf(tab.received), ["left"]);
  await tab.comeBack(room("AAA"));
  const [lock, leave] = tab.take();
  await tab.ok(lock, room("AAA", { locked: true }));
  await tab.ok(leave, LEFT);
  assert.deepEqual([typesOf([lock, leave]), tab.rooms, tab.session.room], [["configure", "leave"], [], undefined]);
});

test("the queue is joined again after a drop, unless it was cancelled during the stall", async (t) => {
  const tab = Tab.open(t);
  tab.session.go(QUEUE);
  await tab.welcome();
  await tab.ok(tab.take()[0], QUEUED);
  await tab.reconnect();
  const again = tab.take();
  assert.deepEqual(withoutRefs(again), [QUEUE]);
  await tab.ok(again[0], QUEUED);
  tab.session.leave();
  await tab.reconnect();
  const [leave, ...others] = tab.take();
  await tab.ok(leave, LEFT);
  assert.deepEqual([leave.type, others, tab.session.queue], ["leave", [], undefined]);
});

test("a match that the queue found while the answer was lost is shown with its open round", async (t) => {
  const tab = Tab.open(t);
  tab.session.go(QUEUE);
  await tab.welcome();
  await tab.reconnect(room("BBB", { match: "m" }));
  await tab.tell({ type: "round" });
  await tab.ok(tab.take()[0], room("BBB", { match: "m" }));
  assert.deepEqual(typesOf(tab.received).slice(2), ["room", "round", "room", "ok"]);
});

test("of several ways out during a drop only the last is taken", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.drop();
  tab.session.leave();
  tab.session.go(QUEUE);
  tab.session.go(CREATE);
  await tab.comeBack(room("AAA"));
  const sent = tab.take();
  await tab.ok(sent[0], room("BBB"));
  assert.deepEqual([withoutRefs(sent), codesOf(tab.rooms), tab.refusals], [[CREATE], ["BBB"], []]);
});

test("a name typed on the front page goes ahead of the way into a room, once", async (t) => {
  const tab = Tab.open(t, { local: { token: "token", name: "Ann" } });
  typeName("Anna");
  tab.session.go(CREATE);
  await tab.welcome(undefined, { name: "Ann" });
  const lost = tab.take();
  await tab.reconnect(undefined, { name: "Ann" });
  assert.deepEqual(withoutRefs(lost), [{ type: "rename", name: "Anna" }, CREATE]);
  assert.deepEqual(tab.take(), lost);
  await tab.refuse(lost[0], "bad_name");
  assert.equal(tab.session.name, "Ann");
});

test("it waits until the player is out of a match that they were left in", async (t) => {
  const tab = Tab.open(t, { local: { token: "token", name: "Ann" } });
  typeName("Anna");
  tab.session.go(CREATE);
  await tab.welcome(room("OLD", { match: "m" }), { name: "Ann" });
  const [create, ...others] = tab.take();
  await tab.ok(create, room("NEW"));
  assert.deepEqual([others, withoutRefs(tab.take())], [[], [{ type: "rename", name: "Anna" }]]);
});

test("a hello that is refused is tried again, unless it is for the name", async (t) => {
  const tab = Tab.open(t);
  const answer = tab.session.go(CREATE);
  await tab.refuse(await tab.accept(), "unavailable");
  tab.wait(250);
  await tab.refuse(await tab.accept(), "bad_name");
  tab.wait(20_000);
  assert.deepEqual([tab.socketCount, (await answer).type, tab.stalled], [2, "error", false]);
  assert.equal(tab.refusals.at(-1), "bad_name");
});

test("a tab whose seat another took does not fight for it, and refuses presses", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.session.request(LOCK);
  tab.drop(REPLACED);
  tab.session.request({ type: "ready" });
  tab.wait(20_000);
  assert.deepEqual([tab.closings, tab.socketCount, tab.stalled], [["replaced"], 1, false]);
  assert.deepEqual(tab.refusals, ["replaced", "replaced"]);
  tab.session.connectOnNewSeat();
  await tab.welcome();
  assert.deepEqual(withoutRefs(tab.take()), [
    { type: "join", code: "AAA", watch: false, as_teacher: false, take_turns: true },
  ]);
});

test("a tab in no room that loses its seat takes a new one, and says nothing", async (t) => {
  const tab = Tab.open(t);
  tab.session.request({ type: "carry" });
  const before = await tab.welcome();
  tab.drop(REPLACED);
  const after = await tab.welcome();
  assert.deepEqual([tab.closings, tab.refusals, typesOf(tab.take())], [[], [], ["carry"]]);
  assert.notEqual(after.seat, before.seat);
});

test("a silent network is given up within 12 s, and what it swallowed is sent again", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.session.request(LOCK);
  const lost = tab.take();
  tab.wait(9000);
  assert.deepEqual(tab.closings, []);
  tab.wait(3000);
  assert.deepEqual(tab.closings, ["lost"]);
  await tab.comeBack(room("AAA"));
  assert.deepEqual(tab.take(), lost);
});
