// How a race stands: where every racer and team is, who has a lane on this screen, and what it was won by.
// It has no DOM.
import { nameOf, t } from "../../lib/i18n.js";
import { isClass, namedPlaces } from "../../net/seats.js";
import { WORDS_BACK } from "./draft.js";

/** @import {Room} from "../../types.js" */
/** @import {Course} from "./draft.js" */
/** @import {Context, MatchOver, Racer, Runner, Standing, Team} from "./types.js" */

/** The share of the way at which the last stretch begins. */
export const LAST_STRETCH = 0.8;
// The first word alone would give a wild speed.
const SHORTEST_MS = 1000;
// A racer not heard of for this long has paused, and their speed falls.
const PAUSE_MS = 3000;
// After this long the server leaves a member out of their team's mean.
const ABSENT_MS = 15_000;
// A crowd's leaders keep their lanes this long, or nobody could read the names.
const LEADERS_MS = 2000;
// A smaller lead changes hands all the time.
const CLEAR_LEAD = 0.03;

/** @param {number} score @param {number} ms @param {string} [unit] */
export const speedOf = (score, ms, unit) => (score * 60_000) / Math.max(1, ms) / (unit === "cpm" ? 1 : 5);

/** How a run ended, where the end of its time is no failure. @param {string} reason @param {boolean} timed */
export const endingOf = (reason, timed) => (timed && reason === "timeout" ? "time_up" : reason);

/** What ranks a racer: the score, which with a handicap counts against their own distance. @param {{score: number, distance?: number}} racer */
export const meritOf = ({ score, distance = 1 }) => score / distance;

/** @param {Pick<Context, "me" | "room">} context */
export function racersOf({ me, room }) {
  const { seconds = 0, unit = "wpm" } = room.settings;
  const inClass = isClass(room);
  /** In the order that `lanes` messages count in. @type {Racer[]} */
  let all = [];
  let seats = new Map(room.players.map((seat) => [seat.id, seat]));
  /** How far along the text each word starts, and last its length. */
  let starts = [0];
  /** A wide screen shows more words than one message covers. @type {Map<string, {furthest: number, wrong: number[]}>} */
  const known = new Map();
  /** The others who have a lane, where not all can. @type {string[]} */
  let leaders = [];
  let leadersAt = -Infinity;

  /** @param {Racer | undefined} racer @param {{n: number, score: number, ms: number, wrong?: number[]}} news */
  function advance(racer, { n, score, ms, wrong: latest = [] }) {
    if (!racer) return;
    const before = known.get(racer.player) ?? { furthest: 0, wrong: [] };
    const furthest = Math.max(before.furthest, n);
    const wrong = [...before.wrong.filter((word) => word < furthest - WORDS_BACK).slice(-WORDS_BACK), ...latest];
    known.set(racer.player, { furthest, wrong });
    Object.assign(racer, { n, score, ms, wrong });
  }

  /** @param {Racer} racer @param {number} elapsed */
  function speed({ score, ms, reason }, elapsed) {
    const exact = speedOf(score, reason ? ms : Math.max(SHORTEST_MS, ms, elapsed - PAUSE_MS), unit);
    // By way of the server's tenths, to agree with the results.
    return Math.round(Number(exact.toFixed(1)));
  }

  /**
   * Only whole words are heard of, so a racer is taken to be as far into the next as their pace so far would bring
   * them. Otherwise the lead would change hands with every word.
   * @param {Racer} racer
   * @param {number} elapsed
   */
  function intoWord({ n, score, ms, reason }, elapsed) {
    const index = (n - 1) % Math.max(1, starts.length - 1);
    const length = (starts[index + 1] ?? 0) - starts[index];
    return reason ? 0 : Math.max(0, Math.min(length - 1, ((elapsed - ms) * score) / Math.max(SHORTEST_MS, ms)));
  }

  /** Everyone as the track shows them, in the order of their seats. @param {number} elapsed @returns {Runner[]} */
  function runners(elapsed) {
    const placed = all.map((racer) => {
      const ahead = !seconds && racer.n > (racer.last ?? starts.length - 1) ? 0 : intoWord(racer, elapsed);
      return { racer, ahead, merit: meritOf({ score: racer.score + ahead, distance: racer.distance }) };
    });
    const places = inClass ? namedPlaces(all.length) : all.length;
    // A timed race has no length, so the leader runs with the clock and the others in proportion.
    const perMerit = Math.min(1, elapsed / (seconds * 1000)) / (Math.max(0, ...placed.map(({ merit }) => merit)) || 1);
    return placed.map(({ racer, ahead, merit }) => {
      const { player, n, score, ms, reason, team, last = starts.length - 1 } = racer;
      const seat = seats.get(player);
      const rank = 1 + placed.filter((other) => (other.merit - merit || ms - other.racer.ms) > 0).length;
      // A skipped word brings the finish line nearer, though it scores nothing.
      const share = seconds ? merit * perMerit : ((starts[n - 1] ?? 0) + ahead) / (starts[last] || 1);
      return {
        ...{ player, team, score, ms, share: Math.min(1, share), order: rank },
        bot: seat?.bot ?? racer.bot,
        name: nameOf(seat ?? racer),
        rank: score > 0 && rank <= places && all.length > 1 ? rank : 0,
        reason: reason && endingOf(reason, seconds > 0),
        // A pupil's speed is not for their classmates.
        pace: inClass && player !== me ? "" : t(`race.${unit}`, { speed: speed(racer, elapsed) }),
        moving: !reason && score > 0 && elapsed - ms < PAUSE_MS,
        away: !seat?.connected,
      };
    });
  }

  /**
   * Those who have a lane: the viewer, and all others or else their leaders. A new leader takes the lane of the one
   * who fell back.
   * @param {Runner[]} everyone
   * @param {number} most How many lanes fit.
   * @param {number} elapsed
   */
  function inLanes(everyone, most, elapsed) {
    const own = everyone.filter(({ player }) => player === me);
    const others = everyone.filter(({ player }) => player !== me);
    const count = Math.min(most - own.length, inClass ? namedPlaces(others.length) : Infinity, others.length);
    if (count === others.length) return [...own, ...others];
    const byId = new Map(others.map((runner) => [runner.player, runner]));
    const areCurrent = leaders.length === count && leaders.every((player) => byId.has(player));
    if (!areCurrent || Math.abs(elapsed - leadersAt) >= LEADERS_MS) {
      const first = others.sort((a, b) => a.order - b.order).slice(0, count);
      const now = first.map(({ player }) => player);
      const risen = now.filter((player) => !leaders.includes(player));
      leaders = areCurrent ? leaders.map((player) => (now.includes(player) ? player : (risen.shift() ?? ""))) : now;
      leadersAt = elapsed;
    }
    return [...own, ...leaders.flatMap((player) => byId.get(player) ?? [])];
  }

  return {
    speed,
    advance,
    runners,
    inLanes,
    all: () => all,
    /** @param {string} player */
    find: (player) => all.find((racer) => racer.player === player),
    /** @param {Course} course */
    measure(course) {
      starts = [0];
      for (const index of course.words.keys()) starts.push(starts[index] + course.worth(index));
    },
    /** @param {Pick<Room, "state" | "players">} room */
    snapshot({ state, players }) {
      seats = new Map(players.map((seat) => [seat.id, seat]));
      const unstarted = players.map(({ id, label }) => ({ player: id, label, n: 1, score: 0, ms: 0, reason: null }));
      all = state.length > 0 ? /** @type {Racer[]} */ (state).map((racer) => ({ ...racer })) : unstarted;
      for (const racer of all) advance(racer, racer);
    },
  };
}

/**
 * A team is at the mean of its members who are taking part. One who is over the line pulls on at the same pace.
 * @param {Runner[]} runners
 * @param {number} elapsed
 * @returns {Team[]}
 */
export function teamsOf(runners, elapsed) {
  const numbers = [...new Set(runners.flatMap(({ team }) => team ?? []))].sort();
  return numbers.map((team) => {
    const members = runners.filter((runner) => runner.team === team);
    const shares = members.flatMap(({ share, score, ms, reason }) => {
      if (reason === "cleared") return Math.max(1, elapsed / Math.max(1, ms));
      return score === 0 || reason === "left" || reason === "timeout" || elapsed - ms > ABSENT_MS ? [] : share;
    });
    const share = shares.reduce((sum, it) => sum + it, 0) / Math.max(1, shares.length);
    const figure = `${Math.floor(100 * Math.min(1, share))}%`;
    return { team, members, share, figure, moving: members.some(({ moving }) => moving) };
  });
}

/** Gives a function that is shown the lanes at each drawing, and returns who has just overtaken whom. */
export function overtakes() {
  /** For each pair, who was last clearly ahead. @type {Map<string, string>} */
  const ahead = new Map();
  return (/** @type {Runner[]} */ runners) =>
    runners.flatMap((runner) =>
      runners.flatMap((passed) => {
        if (runner.share - passed.share < CLEAR_LEAD) return [];
        const pair = [runner.player, passed.player].sort().join();
        const before = ahead.get(pair);
        ahead.set(pair, runner.player);
        return before === passed.player && !passed.reason ? { runner, passed } : [];
      }),
    );
}

/** The handicap in a sentence. @param {{seconds?: number, teams?: number}} settings */
export const evenRule = ({ seconds, teams }) =>
  t(teams ? "race.even_teams" : seconds ? "race.even_timed" : "race.even_finish");

/** A racer's own par, and not the room's. @param {{par?: number, par_guessed?: boolean}} racer */
export const usualSpeed = ({ par, par_guessed }) => (par_guessed ? undefined : par);

/** A speed in words, against the usual one if there is one. @param {number} speed @param {number | undefined} usual @param {string} unit */
export function againstUsual(speed, usual, unit) {
  const figure = t(`race.${unit}`, { speed: Math.round(speed) });
  if (!usual) return figure;
  const count = Math.round(speed) - Math.round(usual);
  const way = count > 0 ? "above" : count < 0 ? "below" : "as";
  return t(`race.${way}_usual`, { figure, count: Math.abs(count), usual: Math.round(usual) });
}

// A smaller margin is given to the millisecond.
const NARROW_MS = 100;
// A race won by more than this was no contest.
const ONE_SIDED = 1.25;

/**
 * What the winner won by: time if the next also reached the line, and in a timed race characters or, with a handicap,
 * percent.
 * @param {MatchOver} over
 * @param {boolean} timed
 * @returns {{ms: number, digits: number} | {count: number} | {percent: number} | undefined}
 */
export function marginOf({ winner, standings: [first, second] }, timed) {
  if (!winner || !second?.score) return undefined;
  if (timed && first.distance) return { percent: 100 * (meritOf(first) / meritOf(second) - 1) };
  if (timed) return first.score > second.score ? { count: first.score - second.score } : undefined;
  const ms = (second.ms ?? 0) - (first.ms ?? 0);
  const bothFinished = [first, second].every(({ reason }) => reason === "cleared");
  return bothFinished && ms > 0 ? { ms, digits: ms < NARROW_MS ? 3 : 1 } : undefined;
}

/** Whether the winner was over a quarter faster than the next, who really raced. @param {MatchOver} over */
export function wasOneSided({ winner, standings: [first, second] }) {
  const raced = Boolean(winner && second?.score) && second.reason !== "left" && !first.untrusted && !second.untrusted;
  return raced && (first.speed ?? 0) > ONE_SIDED * (second.speed ?? 0);
}

/** Those who beat their par by a percent or more, the most first. @param {Standing[]} standings */
export const improvers = (standings) =>
  standings
    .filter((entry) => entry.sets_par && !entry.bot && usualSpeed(entry))
    .map((entry) => ({ entry, percent: Math.round(100 * ((entry.speed ?? 0) / (entry.par ?? 1) - 1)) }))
    .filter(({ percent }) => percent > 0)
    .sort((a, b) => b.percent - a.percent);
