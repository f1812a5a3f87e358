// Prints seeded races as JSON, with what the page makes of them. test_client.py holds the terminal to the same.
import { SLIPS, seeded, TEXTS, withSlip } from "./slips.js";
import { BACKSPACE, cut, SKIP, Typist } from "./typist.js";

const MARKS = { draw: () => "Chá—«nước» 用 Python 写……好 it's 2024年 ", keys: `.-"oưcá好 ` };
const LINES = { draw: () => "  if a:\n    go(1)\n\n“走。”\n“好” Git 2\nแมวกินน้ำ\nend it\n", keys: "ag( \n好ก" };
const random = seeded(23);
const runs = [];
for (const kind of [...Object.values(TEXTS), MARKS, LINES]) {
  const stray = () => (random(2) ? BACKSPACE : kind.keys[random(kind.keys.length)]);
  for (const slip of Object.values(SLIPS)) {
    for (const seconds of [0, 60, 60]) {
      const { text, typed } = withSlip(random, kind, slip);
      const sloppy = [...typed].map((key) => (random(8) ? key : stray() + key)).join("");
      // The terminal sends a character at a time, and takes a third space in a row for a held key.
      let keys = (random(2) ? typed : sloppy).replace(/\s{3,}/g, "  ").replace(/…+/g, "...");
      if (seconds === 0) keys = keys.replace(/(?<=^.{9})/su, SKIP);
      const settings = { seconds, lenient: random(3) === 0 };
      const typist = new Typist(text, settings);
      for (const key of keys) if (typist.course.word(typist.run.typed.length)) typist.type(key);
      const { run, sent, slipped } = typist;
      const page = { sent, rest: run.rest, keys: run.keys, slips: run.wrong, slipped: [...slipped] };
      const toType = cut(text).map((_, index) => typist.course.word(index));
      runs.push({ words: cut(text), toType, settings, keys, page: { ...page, skipped: run.skipped } });
    }
  }
}
console.log(JSON.stringify(runs));
