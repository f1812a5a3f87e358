import assert from "node:assert/strict";
import { test } from "node:test";
import { compare } from "../../static/js/games/typing/judge.js";
import "./equivalents.js";

test("a dash is marked right in each of its spellings, and so is what follows it", () => {
  const marks = (typed) => compare("tea—or", typed).marks.slice(3, 5).join();
  assert.deepEqual(["tea-", "tea-o", "tea--o", "tea+o"].map(marks), [
    "right,open",
    "right,right",
    "right,right",
    "wrong,right",
  ]);
});
