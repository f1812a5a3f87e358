// What the page measures of each key.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../static/js/games/race/draft.js";
import { BACKSPACE, TIMED, Typist } from "./typist.js";

let now = 0;

/** Presses each key `ms` after the one before, and returns all strokes as `pair time` or `pair slip`. */
function press({ draft, run }, keys, ms = 100) {
  for (const key of keys) {
    now += ms;
    if (key === BACKSPACE) draft.edit(run.draft.slice(0, -1));
    else draft.edit(run.draft + key, now);
  }
  return run.strokes.map(([, pair, time, slipped]) => `${pair} ${slipped ? "slip" : time}`);
}

test("each key after the first has its pair and its time, across words too", () => {
  const typist = new Typist("It is");
  press(typist, "It");
  assert.deepEqual(press(typist, " is", 250), ["It 100", "t  250", " i 250", "is 250"]);
  assert.deepEqual(
    typist.run.strokes.map(([number]) => number),
    [2, 3, 4, 5],
  );
});

test("a pause has no time, and the key after it has", () => {
  const typist = new Typist("one");
  press(typist, "on", 2001);
  assert.deepEqual(press(typist, "e"), ["on 0", "ne 100"]);
});

test("a slip is charged once to the pair that was wanted, and its correction is left out", () => {
  assert.deepEqual(press(new Typist("three"), "thxx⌫⌫ree"), ["th 100", "hr slip", "re 100", "ee 100"]);
  assert.deepEqual(press(new Typist("three", TIMED), "thxee"), ["th 100", "hr slip", "ee 100"]);
});

test("swapped keys are one slip, and make no pair that the text lacks", () => {
  assert.deepEqual(press(new Typist("their own", TIMED), "thier o"), ["th 100", "he slip", "r  100", " o 100"]);
});

test("what an input method gives is left out, and so is the key after it", () => {
  assert.deepEqual(press(new Typist("river").type("ri").commit("v"), "er"), ["er 100"]);
  assert.deepEqual(press(new Typist("春天 ok"), "春天ok"), ["ok 100"]);
  assert.deepEqual(press(new Typist("春天"), "chun"), []);
});

test("a reload measures nothing again", () => {
  const typist = new Typist("three");
  press(typist, "thr");
  typist.draft = new Draft(typist.course, typist.run);
  assert.deepEqual(press(typist, "ee"), ["th 100", "hr 100", "ee 100"]);
});

test("a long time with no connection keeps only as many as a message takes", () => {
  assert.equal(press(new Typist("one two ", TIMED), "one two ".repeat(40)).length, 200);
});
