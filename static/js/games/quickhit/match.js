import { animate, fill, h, setText } from "../../lib/dom.js";
import { nameOf, seconds, t, tOr } from "../../lib/i18n.js";
import { play } from "../../lib/sound.js";
import { isSolo } from "../../net/seats.js";
import { announce } from "../../ui/notices.js";
import { everyFrame, timerBar } from "../../ui/timer.js";
import { lanesView } from "../typing/lanes.js";
import { promptDisplay } from "./field.js";
import { typist } from "./typist.js";

/** @import {Room} from "../../types.js" */
/** @import {Context, Message, Prompt, Racer, View} from "./types.js" */
/** @typedef {import("../typing/lanes.js").Lane & Racer & {right: number}} Lane */

const UNSTARTED = { level: 1, hits: 0, level_score: 0, score: 0, level_ms: 0, ms: 0, reason: null };
// As often as people's lanes move, so that one transition smooths both.
const PACING_MS = 500;

/** A race, live or replayed: the stage of the racer `me`, and everyone's lanes. @param {Context} context @returns {View} */
export function matchView(context) {
  const { me, session, now, signal } = context;
  const { levels = [], clock } = context.room.settings;
  /** @type {Map<string, Lane>} */
  let racers = new Map();
  let changed = true;
  let startsAt = 0;
  /** When each rival began its prompt, and how long it will take. @type {Map<string, {at: number, ms: number}>} */
  const pacing = new Map();

  const lanes = lanesView(
    levels.map(({ prompts }) => prompts),
    context,
  );
  const timer = timerBar(context);
  const own = session && typist(context, session, (done) => change(me, { done }), tell);
  const replayed = promptDisplay();
  const [level, facts, news, count, notice] = [h("b"), h("span"), h("p", "news"), h("p", "count cap"), h("p")];
  const pips = h("span", { class: "pips", "aria-hidden": "true" }, ...levels.map(() => h("i")));
  /** @type {Record<string, HTMLElement>} */
  const figures = { level_score: h("dd"), score: h("dd"), level_ms: h("dd") };
  // With one level, its score and time are the run's.
  const levelled = levels.length > 1;
  const labels = levelled
    ? { level_score: "quickhit.level_score", score: "quickhit.score", level_ms: "quickhit.level_ms" }
    : { score: "column.score", level_ms: "column.time" };
  const stage = h(
    "section",
    "stage card",
    h("div", "hud", levelled && h("p", "level", level, pips), h("p", "facts muted", facts)),
    timer.el,
    h("div", "play", count, own ? own.el : replayed.el),
    news,
    h(
      "dl",
      "figures",
      ...Object.entries(labels).map(([key, label]) => h("div", {}, h("dt", {}, t(label)), figures[key])),
    ),
  );
  const aside = h("section", "aside card", notice);
  const el = h("div", "quickhit stack", session && h("h1", { class: "unseen", tabindex: -1 }, t("game.quickhit")));
  el.append(stage, aside, lanes.el);
  // Among other people, the lanes matter more than the picture.
  const guide = own?.guide && h("div", "symbol-guide", own.guide);
  if (guide) (isSolo(context.room) ? stage : el).append(guide);

  /** @param {string} player @param {Partial<Lane>} news */
  function change(player, news) {
    const lane = racers.get(player);
    if (lane) Object.assign(lane, news);
    changed = true;
    if (player === me && lane) drawOwn(lane);
  }

  /** @param {Lane | undefined} lane */
  function drawOwn(lane) {
    stage.hidden = !lane || Boolean(lane.reason);
    aside.hidden = !stage.hidden;
    if (guide) guide.hidden = stage.hidden;
    if (!lane) return;
    setText(figures.level_score, String(lane.level_score));
    setText(figures.score, String(lane.score));
    setText(figures.level_ms, seconds(lane.level_ms));
    if (!lane.reason) return;
    const why = tOr(`ended.${lane.reason}`, lane.reason);
    const rest = t(session ? "typing.out" : "typing.totals", { score: lane.score, time: seconds(lane.ms) });
    fill(notice, h("b", {}, why), " ", rest);
  }

  /** @param {Room} room */
  function snapshot({ state, players, phase }) {
    const waiting = phase === "countdown" || state.length === 0;
    const listed = waiting ? players.map(({ id, label }) => ({ ...UNSTARTED, player: id, label })) : state;
    const lanes = /** @type {Racer[]} */ (listed).map((racer) => {
      const seat = players.find(({ id }) => id === racer.player);
      const before = racers.get(racer.player);
      const steps = { hits: racer.hits + (racer.skips ?? 0), right: racer.hits };
      const done = before?.hits === steps.hits ? before.done : 0;
      const who = { name: nameOf(seat ?? racer), away: !seat?.connected, ghost: seat?.bot === "ghost" };
      return { ...racer, ...steps, ...who, done };
    });
    racers = new Map(lanes.map((lane) => [lane.player, lane]));
    changed = true;
    if (!racers.has(me))
      setText(notice, t(players.some(({ id }) => id === me) ? "typing.next_time" : "typing.watching"));
    drawOwn(racers.get(me));
    (stage.hidden ? aside : stage.querySelector(".play"))?.prepend(count);
  }

  /** @param {number} number */
  function drawLevel(number) {
    setText(level, t("quickhit.level", { level: number }));
    for (const [place, pip] of [...pips.children].entries()) pip.classList.toggle("on", place < number);
  }

  /** @param {Prompt} prompt */
  function drawFacts({ level, index, text, length, ms_total }) {
    const parts = [
      t("quickhit.prompt", { index, count: levels[level - 1].prompts }),
      t("quickhit.length", { length: length ?? [...text].length }),
      t(`clock.${clock}`, { seconds: ms_total / 1000 }),
    ];
    setText(facts, parts.join(" · "));
  }

  function drawCountdown() {
    const left = Math.ceil((startsAt - now()) / 1000);
    count.hidden = startsAt === 0;
    if (left < 1 || count.textContent === String(left)) return;
    setText(count, String(left));
    animate(count, "pop");
    if (!session) return;
    play("tick");
    announce(String(left));
  }

  /** @param {Message} message */
  function handle(message) {
    switch (message.type) {
      case "room":
        if (message.phase !== "countdown") startsAt = 0;
        return snapshot(message);
      case "countdown":
        startsAt = message.at + message.ms_left;
        return drawCountdown();
      case "prompt":
        startsAt = 0;
        if (message.player !== me) return;
        drawCountdown();
        drawLevel(message.level);
        drawFacts(message);
        timer.start(message, message.ms_total);
        if (!own) replayed.show(message);
        else if (message.n === 1) play("go");
        return;
      case "hit": {
        const { n, level, level_score, score, level_ms, ms } = message;
        if (message.player === me) animate(figures.score, "pop");
        const right = (racers.get(message.player)?.right ?? 0) + 1;
        pacing.delete(message.player);
        return change(message.player, { hits: n, right, level, level_score, score, level_ms, ms, done: 0 });
      }
      case "skipped":
        return change(message.player, { hits: message.n, level_ms: message.level_ms, ms: message.ms, done: 0 });
      case "pacing":
        pacing.set(message.player, message);
        return;
      case "level_up":
        // The finished level's score and time stay up until the next hit, or its last hit would never be seen.
        change(message.player, { level: message.level, score: message.score });
        if (message.player === me) celebrate(message.level - 1, message.level_ms, message.bonus);
        return;
      case "progress":
        for (const [player, done] of Object.entries(message.done)) if (player !== me || !own) change(player, { done });
        if (!own && me in message.done) replayed.advance(message.done[me]);
        return;
      case "run_over": {
        const { reason, hits, score, ms } = message;
        pacing.delete(message.player);
        change(message.player, { reason, right: hits, score, ms });
        if (message.player === me && session) announce(notice.textContent ?? "");
        return;
      }
      case "status":
        if (!message.available) timer.stop();
    }
  }

  /** @param {number} finished @param {number} ms @param {number} bonus */
  function celebrate(finished, ms, bonus) {
    const text = t(bonus ? "quickhit.level_bonus" : "quickhit.level_done", {
      level: finished,
      time: seconds(ms),
      bonus,
    });
    tell(text);
    if (session) play("milestone");
  }

  /** @param {string} text */
  function tell(text) {
    setText(news, text);
    animate(news, "rise");
    if (session) announce(text);
  }

  function moveRivals() {
    for (const [player, { at, ms }] of pacing) {
      const done = Math.min(1, Math.floor((now() - at) / PACING_MS) * (PACING_MS / ms));
      if (done !== racers.get(player)?.done) change(player, { done });
    }
  }

  // A hundred racers send far more news than there are frames.
  everyFrame(signal, () => {
    drawCountdown();
    moveRivals();
    if (changed) lanes.draw([...racers.values()]);
    changed = false;
  });
  count.hidden = true;
  snapshot(context.room);
  drawLevel(1);
  setText(facts, t("typing.get_ready"));
  timer.stop(levels[0].seconds * 1000);

  return {
    el,
    focus: () => (stage.hidden ? el.querySelector("h1")?.focus() : own?.focus()),
    handle(message) {
      handle(message);
      own?.handle(message);
    },
  };
}
