// Properties of the race's field over random texts. SLIP_CASES=1000 searches further.
import assert from "node:assert/strict";
import { test } from "node:test";
import { matches } from "../../static/js/games/typing/judge.js";
import { countAnswer } from "../../static/js/games/typing/lineup.js";
import { inPhrases, SLIPS, seeded, TEXTS, withSlip } from "./slips.js";
import { BACKSPACE, cut, TIMED, Typist } from "./typist.js";

const CASES = Number(process.env.SLIP_CASES ?? 10);

/** Calls `check` for random texts of one kind with each kind of slip, and names the case that fails. */
function forAnySlip(kind, check) {
  const random = seeded(21);
  for (const [name, slip] of Object.entries(SLIPS)) {
    for (let count = 0; count < CASES; count++) {
      const example = withSlip(random, kind, slip);
      try {
        check(example, random);
      } catch (cause) {
        throw new Error(`With ${name}: ${JSON.stringify(example)}`, { cause });
      }
    }
  }
}

/** A space beside a Chinese character is no slip, and a swap or a wrong key may change nothing. */
const slipsIn = ({ text, typed }) =>
  Number(/\p{sc=Han}/u.test(text) ? typed.replaceAll(" ", "") !== text.replaceAll(" ", "") : typed !== text);

function assertCaretNeverWentBack({ carets }) {
  const inOrder = [...carets].sort(
    ([word, column], [otherWord, otherColumn]) => word - otherWord || column - otherColumn,
  );
  assert.deepEqual(carets, inOrder);
}

/** The server has the same words, and judges them to the same score. */
function assertServerAgrees({ course, run, sent }) {
  assert.deepEqual(sent, run.typed);
  const right = [...sent.keys()].filter((index) => matches(course.word(index), sent[index]));
  assert.equal(right.length + run.missed.length, sent.length);
  assert.equal(run.score, right.map((index) => course.word(index)).join("").length);
}

for (const [name, kind] of Object.entries(TEXTS)) {
  test(`in a timed race of ${name}, one slip is one slip and costs two words at most`, () => {
    forAnySlip(kind, (example, random) => {
      const { text, typed } = example;
      for (const edits of [[...typed], inPhrases(random, typed)]) {
        const typist = new Typist(text, TIMED);
        for (const edit of edits) typist.commit(edit);
        const { run } = typist;
        assert.deepEqual([run.typed.length, run.rest], [cut(text).length, ""]);
        assert.deepEqual([run.keys, run.wrong], [typed.length, slipsIn(example)]);
        assert.ok(new Set([...run.missed, ...typist.slipped]).size <= 2, typist.marks);
        assertCaretNeverWentBack(typist);
        assertServerAgrees(typist);
      }
    });
  });

  test(`on the way to the finish line of ${name}, a slip that is noticed late and corrected is one slip`, () => {
    forAnySlip(kind, (example, random) => {
      const text = example.text.trimEnd();
      const unnoticed = example.typed.slice(0, example.at + 3 + random(10));
      for (const edits of [[...unnoticed], inPhrases(random, unnoticed)]) {
        const typist = new Typist(text);
        for (const edit of edits) typist.commit(edit);
        assertCaretNeverWentBack(typist);
        const { run, course } = typist;
        const stuck = !course.word(run.typed.length).startsWith(run.rest);
        typist.type(BACKSPACE.repeat(run.draft.length));
        const retyped = course.words.slice(run.typed.length).join("");
        for (const phrase of inPhrases(random, retyped)) typist.commit(phrase);

        assert.equal(typist.marks, "+".repeat(course.words.length));
        assert.deepEqual([run.keys, run.wrong], [unnoticed.length + retyped.length, Number(stuck)]);
        assert.equal(typist.slipped.size, run.wrong);
        assertServerAgrees(typist);
      }
    });
  });

  test(`in QuickHit's answer to ${name}, one slip is one slip`, () => {
    forAnySlip(kind, ({ text, typed }) => {
      const tally = { keys: 0, wrong: 0, slips: [] };
      const prompt = text.trimEnd();
      for (let at = 0; at < typed.length; at++) {
        countAnswer(tally, prompt, typed.slice(0, at), typed.slice(0, at + 1), false);
      }
      assert.deepEqual([tally.keys, tally.wrong], [typed.length, Number(!matches(prompt, typed))]);
    });
  });

  test(`in a timed race of ${name}, a whole word that is left out or typed twice costs three words at most`, () => {
    const random = seeded(24);
    for (let count = 0; count < 2 * CASES; count++) {
      const words = cut(kind.draw(random));
      const at = random(4);
      const typed = [...words.slice(0, count % 2 ? at + 2 : at), ...words.slice(at + 1)].join("");
      const { run, marks } = new Typist(words, TIMED).type(typed);
      assert.ok(run.typed.length === words.length && run.missed.length <= 3, `${typed}: ${marks}`);
    }
  });

  test(`after any keys in a timed race of ${name}, a typist who follows the caret is soon back in step`, () => {
    const random = seeded(22);
    for (let count = 0; count < CASES; count++) {
      const text = kind.draw(random);
      const typist = new Typist(text, TIMED);
      const { run, course } = typist;
      const keys = Array.from(
        { length: random(120) },
        () => `${kind.keys}  ${BACKSPACE}`[random(kind.keys.length + 3)],
      );
      for (const key of keys) {
        const before = run.typed.length;
        typist.type(key);
        assert.ok(key === BACKSPACE || run.typed.length >= before, `${text}: ${keys.join("")}`);
      }
      assert.equal(run.keys, keys.filter((key) => key !== BACKSPACE).length);
      if (run.rest) typist.type(" ");
      for (let words = 0; words < 12; words++) typist.type(course.word(run.typed.length));
      assert.match(typist.marks, /\+{6}$/, `${text}: ${keys.join("")}`);
      assertServerAgrees(typist);
    }
  });
}
