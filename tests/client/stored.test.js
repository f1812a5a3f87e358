// What the browser keeps: values of earlier releases, damaged ones, and a storage that is full.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { forget, recentLists } from "../../static/js/games/lists/recent.js";
import { keepRun, rivalSpeed } from "../../static/js/games/typing/personal.js";
import { device } from "../../static/js/lib/storage.js";
import { rememberFigures } from "../../static/js/net/person.js";

const items = {};
const localStorage = Object.setPrototypeOf(items, {
  getItem: (key) => items[key] ?? null,
  setItem: (key, text) => Object.assign(items, { [key]: text }),
  removeItem: (key) => delete items[key],
});
globalThis.window = { localStorage };
beforeEach(() => device.clear([]));

const store = (key, value) => localStorage.setItem(`quickhit.${key}`, JSON.stringify(value));
const stored = (key) => JSON.parse(localStorage.getItem(`quickhit.${key}`));
const fillUp = (t) =>
  t.mock.method(Object.getPrototypeOf(localStorage), "setItem", () => assert.fail("The storage is full."));

const VERSION_1_LISTS = {
  version: 1,
  lists: [
    { id: "a", kind: "words", name: "Fruit", words: ["apple", "#pear"], hints: ["苹果", ""] },
    { id: "b", kind: "text", name: "Rain", text: "Rain fell." },
  ],
};

const SHORT = { game: "quickhit", rules: "short" };

/** Ends a run, and returns the best before it. */
function finish({ kind = SHORT, keepsResults = true } = {}) {
  const run = {};
  keepRun(run, kind, { keepsResults });
  keepRun(run, kind, { keepsResults });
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
  const writes = t.mock.method(Object.getPrototypeOf(localStorage), "setItem").mock;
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

test("a run is compared with the server's best of its own kind, unless it is a guest's or a pupil's", () => {
  const timed = (variant) => ({ game: "race", rules: "timed", variant });
  const bests = [
    { ...SHORT, score: 900, speed: 121.6 },
    { ...timed({ seconds: 60 }), score: 300, speed: 60 },
    { ...timed({ seconds: 60, lenient: true }), score: 350, speed: 70 },
  ];
  rememberFigures({ bests, speeds: [] });
  assert.deepEqual(finish(), { score: 900, speed: 122 });
  assert.equal(finish({ kind: timed({ seconds: 60, lenient: false }) }).speed, 60);
  assert.equal(finish({ kind: timed({ seconds: 60, lenient: true }) }).speed, 70);
  assert.equal(finish({ kind: timed({ seconds: 15, lenient: false }) }), null);
  assert.equal(finish({ keepsResults: false }), undefined);
});

test("no run is a new best before the server has said what the old one is", () => {
  rememberFigures(undefined);
  assert.equal(finish(), undefined);
});

test("a rival has the median of the player's recent speeds in that game and unit", () => {
  rememberFigures({ bests: [], speeds: [{ game: "race", unit: "cpm", speeds: [100, 9, 80] }] });
  assert.deepEqual([rivalSpeed("race", "cpm"), rivalSpeed("race"), rivalSpeed("quickhit", "cpm")], [80, 35, 35]);
});
