import assert from "node:assert/strict";
import { test } from "node:test";
import { Course } from "../../static/js/games/race/draft.js";
import { improvers, marginOf, overtakes, racersOf, teamsOf, wasOneSided } from "../../static/js/games/race/racers.js";
import { shownRanking } from "../../static/js/net/seats.js";

const WORDS = Array(10).fill("word ");
const CLASS = { class_name: "7B" };

/** A lane that has typed so many words. */
const lane = (player, words, more) => ({
  ...{ player, label: player, n: words + 1, score: 5 * words, ms: 9000, reason: null },
  ...more,
});

function raceOf(state, { me = "", settings = {}, ...more } = {}) {
  const racers = racersOf({ me, room: { settings, players: [], ...more } });
  racers.snapshot({ state, players: [] });
  racers.measure(new Course(WORDS, settings));
  return racers;
}

const shown = (runners, field) => runners.map((runner) => runner[field]);

test("the word at a finish line needs no space, and nothing is typed after it", () => {
  const course = Object.assign(new Course(WORDS, {}), { last: 2 });
  assert.deepEqual(course.stretch(0, 3), ["word ", "word", ""]);
});

test("with a handicap a lane shows the share of one's own distance, and that ranks", () => {
  const state = [lane("fast", 6, { last: 10, distance: 49 }), lane("slow", 3, { last: 4, distance: 19 })];
  const runners = raceOf(state).runners(9000);
  assert.deepEqual(shown(runners, "share"), [0.6, 0.75]);
  assert.deepEqual(shown(runners, "rank"), [2, 1]);
});

test("between words a racer goes on at their pace, but never to the end of the word", () => {
  const racers = raceOf([lane("ann", 2, { ms: 2000 })]);
  assert.deepEqual(
    [2000, 2400, 9000].map((ms) => racers.runners(ms)[0].share),
    [0.2, 0.24, 0.28],
  );
});

test("in a timed race the best against par runs with the clock", () => {
  const state = [lane("fast", 8, { distance: 200 }), lane("slow", 4, { distance: 50 })];
  assert.deepEqual(shown(raceOf(state, { settings: { seconds: 18 } }).runners(9000), "share"), [0.25, 0.5]);
});

test("a pupil sees the leaders without their speeds, and no rank of their own behind them", () => {
  const state = Array.from({ length: 12 }, (_, index) => lane(`p${index}`, 1, { ms: 9000 + index }));
  const racers = raceOf(state, { me: "p11", ...CLASS });
  const lanes = () => racers.inLanes(racers.runners(9000), 8, now);
  let now = 9000;
  assert.deepEqual(shown(lanes(), "player"), ["p11", "p0", "p1", "p2", "p3", "p4"]);
  assert.deepEqual(shown(lanes(), "rank"), [0, 1, 2, 3, 4, 5]);
  assert.deepEqual(shown(lanes(), "pace").map(Boolean), [true, false, false, false, false, false]);
  racers.advance(racers.find("p9"), { n: 3, score: 10, ms: 9000 });
  now += 2000;
  assert.deepEqual(shown(lanes(), "player"), ["p11", "p0", "p1", "p2", "p3", "p9"]);
});

test("a class's ranking never tells who was last, however small the class or wide the tie", () => {
  const rowsOf = (...ranks) => ranks.map((rank, index) => ({ player: `p${index}`, rank }));
  const ranks = (rows, me) => shown(shownRanking(rows, CLASS, me), "rank");
  assert.deepEqual(ranks(rowsOf(1, 2, 3, 4, 5, 6), "p5"), [1, 2, 3, 0]);
  assert.deepEqual(ranks(rowsOf(1, 2, 3), ""), [1]);
  assert.deepEqual(ranks(rowsOf(1, 2, 2, 2, 2, 2), ""), [1]);
  assert.equal(shownRanking(rowsOf(1, 2, 3), {}, "").length, 3);
});

test("a team is held back by no absent member, and one who has finished pulls on", () => {
  const state = [
    lane("done", 10, { team: 1, reason: "cleared", ms: 15_000 }),
    lane("typing", 5, { team: 1, ms: 30_000 }),
    lane("alone", 4, { team: 2, ms: 30_000 }),
    lane("never began", 0, { team: 2, ms: 0 }),
    lane("gone", 1, { team: 2, ms: 2000 }),
  ];
  assert.deepEqual(shown(teamsOf(raceOf(state).runners(30_000), 30_000), "share"), [1.25, 0.4]);
});

test("an overtake is called once, when a clear lead has changed hands", () => {
  const passes = overtakes();
  const at = (ann, bob) =>
    passes([
      { player: "ann", share: ann },
      { player: "bob", share: bob },
    ]).map(({ runner }) => runner.player);
  assert.deepEqual([at(0.1, 0), at(0.1, 0.11), at(0.2, 0.19), at(0.2, 0.3), at(0.2, 0.4)], [[], [], [], ["bob"], []]);
});

const over = (first, second) => ({ winner: "ann", standings: [first, second].map((it) => ({ score: 50, ...it })) });

test("the margin is in time, characters or percent, and there is none over someone who did not finish", () => {
  const cleared = (ms) => ({ reason: "cleared", ms });
  assert.deepEqual(marginOf(over(cleared(9000), cleared(9400)), false), { ms: 400, digits: 1 });
  assert.deepEqual(marginOf(over(cleared(9000), cleared(9004)), false), { ms: 4, digits: 3 });
  assert.equal(marginOf(over(cleared(9000), { reason: "left", ms: 9400 }), false), undefined);
  assert.deepEqual(marginOf(over({ score: 62 }, {}), true), { count: 12 });
  assert.deepEqual(marginOf(over({ distance: 40 }, { score: 100, distance: 100 }), true), { percent: 25 });
});

test("a race is one-sided when it was won by over a quarter, against someone who raced", () => {
  assert.ok(wasOneSided(over({ speed: 51 }, { speed: 40 })));
  assert.ok(!wasOneSided(over({ speed: 50 }, { speed: 40 })));
  assert.ok(!wasOneSided(over({ speed: 90 }, { speed: 40, reason: "left" })));
});

test("only a trusted gain on a par of one's own is an improvement", () => {
  const run = (speed, more) => ({ speed, par: 20, sets_par: true, ...more });
  const standings = [run(22), run(30), run(19), run(90, { par_guessed: true }), run(400, { sets_par: false })];
  assert.deepEqual(shown(improvers(standings), "percent"), [50, 10]);
});
