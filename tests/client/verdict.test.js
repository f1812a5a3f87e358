import assert from "node:assert/strict";
import { test } from "node:test";
import { verdictOn } from "../../static/js/games/tutor/verdict.js";

const dealt = (text, settings = {}) => ({ text, settings });

test("a part that earned no star is not called finished, and comes again", () => {
  const { title, advice, onward } = verdictOn(dealt({ part: [1, 3] }), { stars: 0, misses: 9 }, false);
  assert.deepEqual([title, advice, onward], ["tutor.not_yet", ["tutor.advice_skips"], "tutor.again"]);
  assert.equal(verdictOn(dealt({ part: [1, 3] }), { stars: 1 }, false).onward, "tutor.go_on");
});

test("the advice names what cost a star, and the end only where nothing follows", () => {
  for (const [text, standing, hasNext, advice] of [
    [{ step: 30 }, { stars: 1, speed: 20 }, true, ["tutor.advice_accuracy"]],
    [{ step: 30 }, { stars: 2, speed: 9 }, true, ["tutor.advice_speed"]],
    [{ step: 30 }, { stars: 3, speed: 20 }, true, ["tutor.all_stars"]],
    [{ step: 30 }, { stars: 3, speed: 20 }, false, ["tutor.the_end"]],
    [{ part: [1, 2] }, { stars: 1, accuracy: 100, misses: 3 }, false, ["tutor.advice_skips"]],
    [{ part: [2, 2] }, { stars: 3 }, false, ["tutor.last_part"]],
    [{}, { stars: 3, untrusted: "outage" }, false, ["tutor.interrupted"]],
  ])
    assert.deepEqual(verdictOn(dealt(text), standing, hasNext, 10).advice, advice);
});

test("a wrong word in a speed test is not called a skip", () => {
  const { title, advice } = verdictOn(dealt({}, { seconds: 15 }), { stars: 0, misses: 4 }, false);
  assert.deepEqual([title, advice], ["ended.time_up", []]);
});
