// Every command gets its answer, whatever the connection and the store do meanwhile.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PendingMove } from "../../static/js/net/commands.js";
import { room, settled, Tab, typesOf, withoutRefs } from "./tab.js";

const LOCK = { type: "configure", locked: true };
const THROW = { type: "throw", match: "m", round: 1, hand: "rock" };
const status = (available) => ({ type: "status", available });

test("a call resolves to its own answer, once the listener has handled that", async (t) => {
  const tab = await Tab.inRoom(t);
  const answers = [];
  let finish;
  tab.handling = new Promise((resolve) => {
    finish = resolve;
  });
  for (const player of ["a", "b"]) tab.session.request({ type: "remove", player }).then((it) => answers.push(it));
  const [first, second] = tab.take();
  await tab.refuse(first, "no_such_player");
  await tab.ok(second);
  assert.deepEqual(answers, []);
  finish();
  await settled();
  assert.deepEqual(
    answers.map(({ type, code, command }) => [type, code, command.player]),
    [
      ["error", "no_such_player", "a"],
      ["ok", undefined, "b"],
    ],
  );
});

test("a lock outlasts a pupil's arrival and a drop, and shows as chosen until its answer", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.session.request(LOCK);
  const lost = tab.take();
  await tab.tell(room("AAA", { watchers: [{ id: "pupil" }] }));
  await tab.reconnect(room("AAA"));
  assert.equal(tab.session.chosen.locked, true);
  assert.deepEqual(tab.take(), lost);
  await tab.ok(lost[0], room("AAA", { locked: true }));
  assert.deepEqual(tab.session.chosen, {});
  await tab.reconnect(room("AAA", { locked: true }));
  assert.deepEqual(tab.take(), []);
});

test("a refusal ends only its own command", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.session.request({ type: "configure", rules: "gone" });
  tab.session.request(LOCK);
  const [rules, lock] = tab.take();
  await tab.refuse(rules, "no_such_rules");
  await tab.tell({ type: "error", code: "too_many", message: "" });
  assert.deepEqual(tab.refusals, ["no_such_rules", "too_many"]);
  assert.equal(tab.session.chosen.rules, undefined);
  await tab.reconnect(room("AAA"));
  assert.deepEqual(tab.take(), [lock]);
});

test("commands from before and during a drop are sent in order, after the welcome", async (t) => {
  const tab = await Tab.inRoom(t);
  const rename = (id) => ({ type: "roster", rename: { [id]: `Pupil ${id}` } });
  tab.session.request(rename(1));
  tab.drop();
  tab.session.request(rename(2));
  await tab.comeBack(room("AAA"));
  assert.deepEqual(withoutRefs(tab.take()), [rename(1), rename(2)]);
});

test("no ref is used twice, even after a reload", async (t) => {
  const tab = Tab.open(t);
  const refs = [];
  for (const page of [tab, new Tab(tab.timers)]) {
    page.session.go({ type: "create", game: "rps" });
    page.session.request({ type: "history" });
    await page.welcome();
    refs.push(...page.take().map(({ ref }) => ref));
  }
  assert.equal(new Set(refs).size, 4);
});

test("of a held arrow key's changes only the last is sent again, and all get its answer", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.session.request(LOCK);
  const calls = [
    (series) => ({ type: "configure", series }),
    (pupil) => ({ type: "pick", player: "bob", pupil }),
    (name) => ({ type: "rename", name }),
  ].flatMap((change) => Array.from({ length: 200 }, (_, value) => tab.session.request(change(value))));
  await tab.reconnect(room("AAA"));
  const resent = tab.take();
  assert.deepEqual(withoutRefs(resent), [
    { ...LOCK, revision: 1 },
    { type: "configure", series: 199, revision: 1 },
    { type: "pick", player: "bob", pupil: 199 },
    { type: "rename", name: 199 },
  ]);
  for (const command of resent) await tab.ok(command);
  assert.deepEqual(new Set(typesOf(await Promise.all(calls))), new Set(["ok"]));
});

test("changes to two options in turn leave one of each, but none is dropped from before a Start", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.drop();
  tab.session.request({ type: "configure", series: 2 });
  tab.session.request({ type: "start" });
  for (let series = 3; series <= 20; series++) {
    tab.session.request({ type: "configure", series });
    tab.session.request({ type: "configure", listed: series % 2 === 0 });
  }
  await tab.comeBack(room("AAA"));
  assert.deepEqual(withoutRefs(tab.take()), [
    { type: "configure", series: 2, revision: 1 },
    { type: "start", revision: 1 },
    { type: "configure", series: 20, revision: 1 },
    { type: "configure", listed: true, revision: 1 },
  ]);
});

test("the answer to a change that was replaced does not end the wait for the last", async (t) => {
  const tab = await Tab.inRoom(t);
  for (const series of [2, 3]) tab.session.request({ type: "configure", series });
  await tab.ok(tab.take()[0], room("AAA", { revision: 2 }));
  assert.equal(tab.session.chosen.series, 3);
});

test("an impatient second press sends nothing more", async (t) => {
  const tab = await Tab.inRoom(t);
  const presses = [1, 2].map(() => tab.session.request({ type: "carry" }));
  const sent = tab.take();
  assert.equal(sent.length, 1);
  await tab.ok(sent[0]);
  assert.deepEqual(typesOf(await Promise.all(presses)), ["ok", "ok"]);
});

test("an answer is overdue after 0.6 s, and only an answer ends or renews the wait", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.session.request(LOCK);
  tab.wait(599);
  tab.session.request({ type: "ready" });
  assert.equal(tab.stalled, false);
  tab.wait(1);
  await tab.tell(room("AAA"));
  assert.equal(tab.stalled, true);
  const [lock, ready] = tab.take();
  await tab.ok(lock);
  assert.equal(tab.stalled, false);
  tab.wait(600);
  assert.equal(tab.stalled, true);
  await tab.ok(ready);
  tab.wait(2000);
  assert.equal(tab.stalled, false);
});

test("a lobby command names the revision that the player saw, also when it is sent again", async (t) => {
  const tab = await Tab.inRoom(t, { revision: 4 });
  const seen = tab.session.room;
  await tab.tell(room("AAA", { revision: 5 }));
  tab.session.request({ type: "ready" }, seen);
  for (const type of ["start", "stop", "export"]) tab.session.request({ type });
  await tab.reconnect(room("AAA", { revision: 6 }));
  assert.deepEqual(withoutRefs(tab.take()), [
    { type: "ready", revision: 4 },
    { type: "start", revision: 5 },
    { type: "stop", revision: 5 },
    { type: "export" },
  ]);
});

for (const [what, command, now, refusals] of [
  ["Ready after a change of rules says so", { type: "ready" }, { revision: 2 }, ["rules_changed"]],
  ["Ready says so before the new rules have come", { type: "ready" }, {}, ["rules_changed"]],
  ["Ready after the match began needs no word", { type: "ready" }, { revision: 2, match: "m" }, []],
  ["Start after a whole match needs no word", { type: "start" }, { revision: 3, played: 1 }, []],
  ["Not ready after a change of rules needs no word", { type: "ready", ready: false }, { revision: 2 }, []],
  ["change of an option says so", { type: "configure", series: 3 }, { revision: 2, match: "m" }, ["stale"]],
  ["move needs no word", THROW, {}, []],
]) {
  test(`a stale ${what}`, async (t) => {
    const tab = await Tab.inRoom(t);
    const answer = tab.session.request(command);
    await tab.tell(room("AAA", now));
    await tab.refuse(tab.take()[0], "stale");
    assert.equal((await answer).type, "error");
    assert.deepEqual(tab.refusals, refusals);
  });
}

test("what a store's outage refused is sent again in order once it is back", async (t) => {
  const tab = await Tab.inRoom(t);
  for (const name of ["Al", "Alan"]) tab.session.request({ type: "roster", rename: { 1: name } });
  const [first, second] = tab.take();
  await tab.tell(status(false));
  await tab.refuse(first, "unavailable");
  // If this counted, the first would be sent again alone, and undo it.
  await tab.ok(second);
  tab.session.request(LOCK);
  assert.deepEqual(tab.take(), []);
  await tab.tell(status(true));
  const resent = tab.take();
  assert.deepEqual([...resent.slice(0, 2), resent[2].locked], [first, second, true]);
  assert.deepEqual(tab.refusals, []);
  await tab.tell(status(true));
  assert.deepEqual(tab.take(), []);
});

test("a server that is full is a refusal, and is not asked again", async (t) => {
  const tab = Tab.open(t);
  tab.session.go({ type: "create", game: "rps" });
  await tab.welcome();
  await tab.refuse(tab.take()[0], "unavailable");
  await tab.reconnect();
  assert.deepEqual([tab.refusals, tab.take()], [["unavailable"], []]);
});

test("a command that would close the socket every time is refused at once", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.session.request({ type: "configure", text: "字".repeat(21_000) });
  const { code } = await tab.session.request({ type: "configure", text: "字".repeat(22_000) });
  assert.deepEqual([code, tab.take().length], ["too_long", 1]);
});

test("a reaction is not kept for after a drop", async (t) => {
  const tab = await Tab.inRoom(t);
  tab.drop();
  tab.session.send({ type: "react", reaction: "thanks" });
  await tab.comeBack(room("AAA"));
  assert.deepEqual(tab.take(), []);
});

const INTERRUPTIONS = {
  async "a drop"(tab) {
    await tab.reconnect(room("AAA", { match: "m" }));
    return tab;
  },
  async "an outage of the store"(tab) {
    await tab.tell(status(false));
    await tab.refuse(tab.take()[0], "unavailable");
    await tab.tell(status(true));
    return tab;
  },
  async "another tab had the seat"(tab) {
    tab.drop(4001);
    tab.session.connect();
    await tab.welcome(room("AAA", { match: "m" }));
    return tab;
  },
  async "a reload"(tab) {
    const again = tab.reload();
    again.session.connect();
    await again.welcome(room("AAA", { match: "m" }));
    return again;
  },
};

for (const [what, interrupt] of Object.entries(INTERRUPTIONS)) {
  for (const [turn, resent] of [
    [{ match: "m", round: 1 }, [THROW]],
    [{ match: "m", round: 2 }, []],
    [{ match: "next", round: 1 }, []],
  ]) {
    test(`after ${what}, a move is ${resent.length ? "" : "not "}sent again for ${Object.values(turn)}`, async (t) => {
      const before = await Tab.inRoom(t, { match: "m" });
      new PendingMove(before.session).send(THROW);
      const first = before.socket.sent.at(-1);
      const tab = await interrupt(before);
      const move = new PendingMove(tab.session);
      assert.deepEqual([tab.take(), tab.refusals, move.command], [[], [], first]);
      move.opened(turn);
      const sent = tab.take();
      assert.deepEqual(sent, resent.length ? [first] : []);
      for (const command of sent) await tab.ok(command);
      assert.equal(move.command, null);
    });
  }
}

test("a reload sends what was unanswered again, with its ref, and only in the same room", async (t) => {
  let tab = await Tab.inRoom(t);
  tab.session.request(LOCK);
  const sent = tab.take();
  for (const [code, resent] of [
    ["AAA", sent],
    ["BBB", []],
  ]) {
    tab = tab.reload();
    tab.session.go({ type: "join", code });
    tab.session.resendAfterReload(code);
    await tab.welcome(room(code));
    assert.deepEqual(tab.take(), resent);
  }
});

test("the late answer to one move does not end the next", async (t) => {
  const tab = await Tab.inRoom(t, { match: "m" });
  const move = new PendingMove(tab.session);
  move.send(THROW);
  move.send({ ...THROW, round: 2 });
  await tab.refuse(tab.take()[0], "stale");
  assert.equal(move.command.round, 2);
});
