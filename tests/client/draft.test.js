// Examples of how the race's field lines typed text up with words.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../static/js/games/race/draft.js";
import { BACKSPACE, SKIP, TIMED, Typist } from "./typist.js";

const FINISH = {};
const SPRING = "春天来了，花都开了。";
const SIX = "one two three four five six ";
const PROGRAM = "if late:\n    run now\n\nrest\n";

// The text, the race, the keys, the finished words as + and - with the word in hand, and the number of slips.
for (const [text, settings, keys, marks, slips] of [
  ["birthday body knock ", TIMED, " body knock ", "-++", 1],
  ["birthday body knock ", TIMED, " birthday body knock ", "+++", 1],
  ["birthday body knock ", TIMED, "bi body knock ", "-++", 1],
  ["spoon piece prepare ", TIMED, "spoon pieceprepare ", "+-+", 1],
  ["spoon piece prepare ", TIMED, "spoon piecenprepare ", "+-+", 1],
  ["base call do ", TIMED, "b ase call do ", "-++", 1],
  ["base call do ", TIMED, "basec all do ", "--+", 1],
  ["a b ", TIMED, "a x a b", "+-+b", 1],
  [SIX, TIMED, "one    five six ", "+---++", 3],
  [SIX, TIMED, "one    two three four five six ", "++++++", 3],
  [SIX, TIMED, "one    two five six ", "++--++", 3],
  [SIX, TIMED, "one two four five ", "++-++", 2],
  [SIX, TIMED, "one two two three four ", "++-+", 4],
  [SIX, TIMED, "one asdfjkl three ", "+-+", 7],
  ["a b c", FINISH, " a  b c", "+++", 0],
  ["a b c", FINISH, "a x c", "+x c", 1],
  ["one two six", FINISH, "onetwo six", "onetwo six", 1],
  ["We don't stop here", FINISH, "We dn't stop", "+dn't stop", 1],
  ["tea—or milk…", FINISH, "tea--or milk...", "++", 0],
  ["tea—or «milk»", FINISH, 'tea-or "milk"', "++", 0],
  ["他……好……好……", FINISH, "他......好...好...", "++++++", 0],
  ["Chá time", { lenient: true }, "cha TIME", "++", 0],
  ["a ـ b", { lenient: true }, "a  b", "+++", 0],
  ["Chá time", FINISH, "Cha time", "Cha time", 1],
  ["nước x", FINISH, `nuo${BACKSPACE.repeat(2)}ươc${BACKSPACE.repeat(2)}ớc x`, "++", 0],
  ["café x", FINISH, "cafe\u0301 x", "++", 0],
  ["किताब घर", FINISH, "खिताब घर", "खिताब घर", 1],
  ["用 Python 写", TIMED, "用 Python 写", "+++", 0],
  ["用 Python 写", FINISH, "用Python写", "+++", 0],
  ["用Python写", FINISH, "用 Python 写", "+++", 0],
  ["用 Python 写 Git 2 ", TIMED, "用Python写 Git 2 ", "+++++", 0],
  ["用 Git 2", FINISH, "用Git2", "+Git2", 1],
  ["江边。\n  柳\n", TIMED, "江边。柳\n江边。\n柳", "++++++++", 0],
  [PROGRAM, TIMED, "if late:\nrun now rest\nif ", "++++++", 0],
  [PROGRAM, TIMED, "if late: \n    run now\n\nrest\n", "+++++", 0],
  [PROGRAM, TIMED, "if late:run now\n", "+-++", 1],
  [PROGRAM, TIMED, "if late:\nrun  rest\n", "+++-+", 1],
  ["is 3°C out now", FINISH, `is 3C o${SKIP} out now`, "+-++", 1],
  ["我℃好", FINISH, `我${SKIP}好`, "+-+", 0],
  ["在2024年，好", TIMED, "在2025年，好", "+-+++", 1],
  ["你好 世界 ", TIMED, "你 世界", "+-++", 1],
  [SPRING, FINISH, "春天 来了,花都开了.", "++++++++++", 0],
  [SPRING, FINISH, "春来了", "+来了", 1],
  [SPRING, TIMED, "春添来了，花", "+-++++", 1],
  [SPRING, TIMED, "春来了，花都", "+-+++++", 1],
  [SPRING, TIMED, "春天天来了，花都", "++-++++", 1],
  [SPRING, TIMED, "春天来了花都", "++++-++", 1],
  [SPRING, TIMED, "春，花都开", "+---++++", 2],
]) {
  test(`${JSON.stringify(keys)} for ${JSON.stringify(text)} is ${marks}`, () => {
    const typist = new Typist(text, settings).type(keys);
    const pressed = [...keys.replaceAll(BACKSPACE, "").replaceAll(SKIP, "")].length;
    assert.deepEqual([typist.marks, typist.run.wrong, typist.run.keys], [marks, slips, pressed]);
  });
}

test("in Thai, a key that is wrong or dropped anywhere costs one cluster", () => {
  const text = "แมวกินน้ำที่บ้านแล้วไปนอนใต้โต๊ะ";
  for (let at = 0; at < text.length - 4; at++) {
    for (const key of ["ฮ", ""]) {
      const { run, course, marks } = new Typist(`${text} `, TIMED).type(
        `${text.slice(0, at)}${key}${text.slice(at + 1)} `,
      );
      assert.deepEqual([run.typed.length, run.missed.length], [course.words.length, 1], `${at} ${key}: ${marks}`);
    }
  }
});

test("a phrase with one wrong character that is erased and retyped is one slip", () => {
  const text = "他每天早上都去公园跑步";
  for (const settings of [FINISH, TIMED]) {
    const typist = new Typist(text, settings).commit("她每天早上都去公园跑步").type(BACKSPACE.repeat(11)).commit(text);
    assert.deepEqual([typist.marks, typist.run.wrong, typist.run.keys], ["+".repeat(11), 1, 22]);
    assert.deepEqual([...typist.slipped], [0]);
  }
});

test("the caret waits while a word behind it is finished, and that word is echoed", () => {
  const typist = new Typist("base call do ", TIMED).type("b as");
  assert.deepEqual([typist.carets.at(-1), typist.draft.behind], [[1, 0], "b as"]);
  typist.type("e c");
  assert.deepEqual([typist.carets.at(-1), typist.draft.behind], [[1, 1], ""]);
});

test("Backspace goes back into a wrong word, counts nothing, and stops at a right one", () => {
  const typist = new Typist(SIX, TIMED).type(`one twp three ${BACKSPACE.repeat(8)}`);
  assert.deepEqual([typist.marks, typist.sent, typist.run.score], ["+tw", ["one "], 4]);
  typist.type(`${BACKSPACE.repeat(9)}two `);
  assert.deepEqual([typist.marks, typist.run.keys, typist.run.wrong, typist.run.draft], ["++", 18, 1, ""]);
});

test("a wrong word is out of reach after 30 more", () => {
  const typist = new Typist("go on ", TIMED).type(`gp ${"on go ".repeat(14)}on `);
  assert.equal(typist.run.settled, 0);
  const { run } = typist.type("go ");
  assert.deepEqual([run.settled, run.missed, run.draft], [31, [0], ""]);
});

test("a run that is taken up after a reload goes on as it would have", () => {
  const keys = "one twp threef our  five six ";
  const whole = new Typist(SIX, TIMED).type(keys);
  for (let at = 0; at < keys.length; at++) {
    const typist = new Typist(SIX, TIMED).type(keys.slice(0, at));
    typist.draft = new Draft(typist.course, typist.run);
    assert.deepEqual(typist.type(keys.slice(at)).run, whole.run);
  }
});
