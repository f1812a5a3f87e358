import assert from "node:assert/strict";
import { test } from "node:test";
import "./equivalents.js";

// These modules import ones that listen to the window.
globalThis.addEventListener = () => {};
globalThis.matchMedia = () => ({ matches: false });
const { isOtherLayout, strokeOf } = await import("../../static/js/ui/keyboard.js");
const { nextKey } = await import("../../static/js/games/tutor/run.js");
const { Course } = await import("../../static/js/games/race/draft.js");

test("each finger has its column, and every printable ASCII character has a key", () => {
  const columns = ["`1qaz", "2wsx", "3edc", "45rtfgvb", "67yuhjnm", "8ik,", "9ol.", "0-=p[]\\;'/", " "];
  for (const [finger, keys] of columns.entries()) {
    for (const key of keys) assert.deepEqual(strokeOf(key), { key, finger });
  }
  for (let code = 32; code < 127; code++) assert.ok(strokeOf(String.fromCharCode(code)), String(code));
  for (const absent of ["", "é", "好", "as", "constructor"]) assert.equal(strokeOf(absent), undefined);
});

test("Shift is held on the other side from the key", () => {
  assert.deepEqual(strokeOf("T"), { key: "t", finger: 3, shift: "ShiftRight" });
  assert.deepEqual(strokeOf("Y"), { key: "y", finger: 4, shift: "ShiftLeft" });
  const keys = [..."<>?*+"].map((char) => strokeOf(char).key);
  assert.equal(keys.join(""), ",./8=");
});

test("another layout is noticed, but not an input method, a number pad or AltGr", () => {
  const differs = (code, key, more) => isOtherLayout({ code, key, ...more });
  assert.ok(differs("KeyQ", "a") && differs("KeyF", "а") && differs("Semicolon", "ö") && differs("Digit2", '"'));
  const usual = { KeyF: "F", Digit8: "*", Comma: "，", KeyJ: "Process", NumpadAdd: "+", "": "f", Space: " " };
  for (const [code, key] of Object.entries(usual)) assert.equal(differs(code, key), false, code);
  assert.equal(differs("KeyE", "é", { altKey: true }), false);
});

test("the next key is Backspace for as long as a mistake stands", () => {
  const course = new Course(["Fj ", "dk"], {});
  const next = (rest, typed = []) => nextKey(course, { typed, rest });
  assert.deepEqual(
    ["", "F", "Fj"].map((rest) => next(rest)),
    ["F", "j", " "],
  );
  for (const rest of ["f", "fj", "F ", "Fjj", "Fx dk"]) assert.equal(next(rest), "Backspace", rest);
  assert.deepEqual([next("d", ["Fj "]), next("", ["Fj ", "dk"])], ["k", ""]);
});
