// How the keys of QuickHit's answers are counted.
import assert from "node:assert/strict";
import { test } from "node:test";
import { accuracy, countAnswer } from "../../static/js/games/typing/lineup.js";
import "./equivalents.js";

/** The tally after the field has held each of these texts in turn. */
function tallyOf(prompt, texts, lenient = false) {
  const tally = { keys: 0, wrong: 0, slips: [] };
  for (const [index, text] of texts.entries()) countAnswer(tally, prompt, texts[index - 1] ?? "", text, lenient);
  return tally;
}

const keyByKey = (text) => [...text].map((_, at) => text.slice(0, at + 1));

test("the keys after a dropped one are no slips", () => {
  assert.deepEqual(tallyOf("keyboard", keyByKey("keybard")), { keys: 7, wrong: 1, slips: [["o", "a"]] });
});

test("a correction in the middle of the answer counts only its own key", () => {
  assert.deepEqual(tallyOf("keyboard", ["keybard", "keyboard"]), { keys: 8, wrong: 1, slips: [["o", "a"]] });
});

test("a wrong candidate in a phrase that is erased and retyped is one slip, and no weak key", () => {
  const prompt = "他每天早上都去公园跑步";
  assert.deepEqual(tallyOf(prompt, ["她每天早上都去公园跑步", "", prompt]), { keys: 22, wrong: 1, slips: [] });
});

test("what judging accepts has no slip", () => {
  for (const [prompt, texts, lenient] of [
    ["a—b «c» d……e", keyByKey(' a-b "c" d......e ')],
    ["<>?^_", ["《", "《》", "《》？", "《》？……", "《》？……——"]],
    ["nước", ["nuo", "nươ", "nươc", "nước"]],
    ["Straße", keyByKey("strasse"), true],
  ]) {
    assert.equal(tallyOf(prompt, texts, lenient).wrong, 0, prompt);
  }
});

test("keys past the end of the prompt are slips", () => {
  assert.deepEqual(tallyOf("ab", keyByKey("abcd")), { keys: 4, wrong: 2, slips: [] });
});

test("accuracy is 100 only with no slip, and nothing when nothing was typed", () => {
  const figures = [0, 1, 1000].map((keys) => accuracy({ keys, wrong: Number(keys > 1), slips: [] }));
  assert.deepEqual(figures, [undefined, 100, 99]);
});
