// What the browser keeps: values of earlier releases, damaged ones, and a storage that is full.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { forget, recentLists } from "../../static/js/games/lists/recent.js";
import { keepRun, rivalSpeed, worstSlips } from "../../static/js/games/typing/personal.js";
import { device } from "../../static/js/lib/storage.js";

const items = new Map();
const localStorage = {
  getItem: (key) => items.get(key) ?? null,
  setItem: (key, text) => items.set(key, text),
  removeItem: (key) => items.delete(key),
};
globalThis.window = { localStorage };
beforeEach(() => {
  items.clear();
  device.clear([]);
});

const store = (key, value) => items.set(`quickhit.${key}`, JSON.stringify(value));
const stored = (key) => JSON.parse(localStorage.getItem(`quickhit.${key}`));
const fillUp = (t) => t.mock.method(localStorage, "setItem", () => assert.fail("The storage is full."));

const VERSION_1_LISTS = {
  version: 1,
  lists: [
    { id: "a", kind: "words", name: "Fruit", words: ["apple", "#pear"], hints: ["苹果", ""] },
    { id: "b", kind: "text", name: "Rain", text: "Rain fell." },
  ],
};

/** Ends a run, and returns the best before it. */
function finish(ending, slips = []) {
  const run = { slips };
  keepRun(run, { game: "quickhit", rules: "short", unit: "wpm" }, { hits: 3, score: 10, speed: 40, ...ending });
  return run.previousBest;
}

test("a value moves to its new key once, and never over a newer one", () => {
  store("old", "first");
  device.rename("old", "new");
  assert.deepEqual([stored("old"), stored("new")], [null, "first"]);
  store("old", "second");
  device.rename("old", "new");
  assert.deepEqual([stored("old"), stored("new")], [null, "first"]);
});

test("lists of version 1 are converted once, all of them", (t) => {
  store("lists", VERSION_1_LISTS);
  const writes = t.mock.method(localStorage, "setItem").mock;
  assert.equal(recentLists("words")[0].text, '#html:false\napple\t苹果\n"#pear"\t');
  assert.equal(recentLists("text")[0].text, "Rain fell.");
  assert.deepEqual([writes.callCount(), stored("lists").version, stored("lists").lists.length], [1, 2, 2]);
});

test("a full storage keeps what a migration could not rewrite, and the page still has it converted", (t) => {
  store("old", "first");
  store("lists", VERSION_1_LISTS);
  fillUp(t);
  device.rename("old", "new");
  assert.deepEqual([device.get("new"), recentLists("text")[0].text], ["first", "Rain fell."]);
  assert.deepEqual([stored("old"), stored("lists")], ["first", VERSION_1_LISTS]);
});

test("the lists of a later release outlast a return to this one", () => {
  store("lists", { version: 3, lists: [{ id: "a" }] });
  forget("a");
  assert.deepEqual(stored("lists"), { version: 3, lists: [{ id: "a" }] });
});

test("personal figures as both releases stored them are built upon", () => {
  const bests = { short: { score: 900, speed: 30 }, "race/passage": { score: 9, speed: 60 } };
  store("personal", { version: 1, bests, slips: [{ wanted: "?", typed: "/", weight: 5 }] });
  assert.deepEqual(finish({}, [["?", "/"]]), bests.short);
  assert.deepEqual(stored("personal").bests, { ...bests, short: { score: 900, speed: 40 } });
  assert.deepEqual(worstSlips(), [{ wanted: "?", typed: "/", weight: 5 * 0.8 + 1 }]);
});

for (const text of ["{oops", "7", '{"version": 1, "bests": {"short": null}, "slips": [null, 7]}']) {
  test(`the damaged personal figures ${text} are replaced`, () => {
    items.set("quickhit.personal", text);
    assert.equal(finish({}), null);
    assert.deepEqual(stored("personal"), { version: 1, bests: { short: { score: 10, speed: 40 } }, slips: [] });
  });
}

test("a rival has the median of the player's trusted speeds", () => {
  for (const speed of [50, 10, 60]) finish({ speed });
  for (const speed of [900, 800]) finish({ speed, untrusted: "too_fast" });
  assert.equal(rivalSpeed("quickhit"), 50);
});
