// The race's cursor: which words are sent, and which are known to be stored.
import assert from "node:assert/strict";
import { test } from "node:test";
import { outbox } from "../../static/js/games/race/outbox.js";
import { newRun } from "../../static/js/games/race/run.js";
import { room, Tab } from "./tab.js";

async function racing(t) {
  const tab = await Tab.inRoom(t, { match: "m" });
  const run = newRun("m");
  const out = outbox(tab.session, run, new AbortController().signal);
  out.resume(0, Infinity);
  function type(...words) {
    for (const word of words) {
      run.keys += word.length;
      out.changed(run.typed.push(word) - 1, [], false);
    }
  }
  return { tab, run, out, type };
}

const wordsOf = (enters) => enters.map(({ n, words }) => [n, ...words]);

test("a word counts as stored only when it is answered", async (t) => {
  const { tab, run, type } = await racing(t);
  type("one ", "two ");
  const sent = tab.take();
  assert.deepEqual(wordsOf(sent), [
    [1, "one "],
    [2, "two "],
  ]);
  const stored = [run.stored];
  for (const enter of sent) {
    await tab.ok(enter);
    stored.push(run.stored);
  }
  assert.deepEqual(stored, [0, 1, 2]);
});

test("after a drop nothing is sent until the server says where to go on, and then all in one message", async (t) => {
  const { tab, run, out, type } = await racing(t);
  type("one ");
  await tab.ok(tab.take()[0]);
  type("two ");
  tab.drop();
  type(...Array(200).fill("more "));
  await tab.comeBack(room("AAA", { match: "m" }));
  assert.deepEqual([tab.take(), tab.refusals, run.stored], [[], [], 1]);
  out.resume(1, Infinity);
  assert.deepEqual(wordsOf(tab.take()), [[2, ...run.typed.slice(1)]]);
});

test("strokes go with every message until one of them is answered", async (t) => {
  const { tab, run, type } = await racing(t);
  const strokes = [
    [2, "on", 90, false],
    [6, "tw", 80, false],
  ];
  run.strokes = [strokes[0]];
  type("one ");
  run.strokes = strokes;
  type("two ");
  const sent = tab.take();
  await tab.ok(sent[0]);
  type("three ");
  assert.deepEqual([sent[1].strokes, tab.take()[0].strokes], [strokes, [strokes[1]]]);
});

test("a word that was refused goes again with the next", async (t) => {
  const { tab, run, type } = await racing(t);
  type("one ");
  await tab.refuse(tab.take()[0], "internal");
  type("two ");
  assert.deepEqual([wordsOf(tab.take()), run.stored], [[[1, "one ", "two "]], 0]);
});

test("a skipped word is named whenever it is sent", async (t) => {
  const { tab, run, type } = await racing(t);
  run.skipped.push(0);
  type("");
  await tab.refuse(tab.take()[0], "internal");
  type("two ");
  const [again] = tab.take();
  await tab.ok(again);
  type("three ");
  assert.deepEqual([again.skipped, tab.take()[0].skipped], [[1], undefined]);
});
