import { animate, fill, h, setText } from "../../lib/dom.js";
import { nameOf, t, tOr } from "../../lib/i18n.js";
import { play } from "../../lib/sound.js";
import { announce } from "../../ui/notices.js";
import { everyFrame, timerBar } from "../../ui/timer.js";
import { CROWD } from "../typing/lanes.js";
import { Course } from "./draft.js";
import { passageView } from "./passage.js";
import { endingOf, racersView } from "./racers.js";
import { typist } from "./typist.js";

/** @import {Context, Message, Racer, Stride, View} from "./types.js" */

// Lanes are drawn this often, and glide in between.
const DRAW_MS = 250;
// News of a word is never this late, so the clock that it shows has stood still.
const STOOD_STILL_MS = 2000;

/** @param {number} ms */
const clockFace = (ms) => `${Math.floor(ms / 60_000)}:${String(Math.floor(ms / 1000) % 60).padStart(2, "0")}`;

/** A race, live or replayed: the text as `me` types it, and everyone's lanes. @param {Context} context @returns {View} */
export function matchView(context) {
  const { me, session, now, signal } = context;
  const { settings } = context.room;
  const { seconds = 0, unit = "wpm" } = settings;
  const racers = racersView(context);
  const timer = seconds > 0 ? timerBar(context) : undefined;
  const [count, status, clock, speed, notice] = [h("b", "count cap"), h("bdi"), h("b", "elapsed"), h("b"), h("p")];
  const pace = h("p", "speed", speed, " ", h("small", "muted", t(`column.${unit}`)));
  const hud = h("div", "hud", h("p", "cue", count, status), timer?.el ?? clock, pace);
  const place = h("div", "place");
  const stage = h("section", "stage card", hud, place);
  const aside = h("section", "aside card", notice);
  const heading = session && h("h1", { class: "unseen", tabindex: -1 }, t("game.race"));
  const el = h("div", "race stack", heading, aside, stage, racers.el);

  /** @type {Course | undefined} */
  let course;
  /** @type {ReturnType<typeof typist> | undefined} */
  let own;
  /** The text as someone else types it. @type {ReturnType<typeof passageView> | undefined} */
  let watched;
  /** This page is ahead of the server about its own player. @type {Partial<Racer>} */
  let ownNews = {};
  /** @type {Stride | undefined} */
  let stride;
  /** When the countdown ends, and when the racers' clocks stood at zero. */
  let [startsAt, origin] = [0, session ? Infinity : 0];
  let [drawnAt, shownPlace, finished, wantsFocus] = [-Infinity, "", false, false];

  /** What this player's clock shows while it stands still after an outage. @type {number | undefined} */
  let pausedMs;

  const elapsed = () => pausedMs ?? Math.max(0, now() - origin);
  const furthestMs = () => Math.max(0, ...racers.all().map(({ ms }) => ms));
  const typing = () => Boolean(session) && racers.find(me)?.reason === null;
  const leader = () => racers.all().reduce((best, racer) => (racer.score > best.score ? racer : best), racers.all()[0]);
  /** @returns {Racer | undefined} */
  const followed = () => racers.find(me) ?? leader();

  /** A watcher has no `go`, and learns the time from what the racers were charged. @param {number} at */
  function startedBy(at) {
    if (at >= origin && at < origin + STOOD_STILL_MS) return;
    origin = at;
    timer?.start({ at, ms_left: seconds * 1000 }, seconds * 1000);
  }

  /** The clocks may have stood still, so a watcher takes the time from the snapshot that follows. */
  function forgetWatchedClock() {
    if (!typing()) [origin, pausedMs] = [Infinity, undefined];
  }

  function arrange() {
    const racer = racers.find(me);
    if (course && typing() && session && !own) {
      own = typist(context, session, course, (n, score, done) => {
        if (n !== ownNews.n || score !== ownNews.score) ownNews = { n, score, ms: elapsed() };
        finished = done;
      });
      fill(place, own.el);
      if (wantsFocus) own.focus();
    } else if (course && !own && !watched) {
      watched = passageView(course, signal);
      fill(place, watched.el);
    }
    // A crowd's lanes need all of a watcher's screen.
    stage.hidden = Boolean(session) && (racer ? !typing() : racers.all().length > CROWD);
    aside.hidden = racer ? !racer.reason : false;
    (stage.hidden ? aside : status.parentElement)?.prepend(count);
    if (stage.hidden && !racer) aside.append(timer?.el ?? clock);
    else pace.before(timer?.el ?? clock);
    if (!racer?.reason) return;
    const why = tOr(`ended.${endingOf(racer.reason, seconds > 0)}`, racer.reason);
    const figure = t(`race.${unit}`, { speed: racers.speed(racer, 0) });
    fill(notice, h("b", {}, why), " ", session ? t("race.out", { figure }) : figure);
  }

  function drawCountdown() {
    const left = Math.ceil((startsAt - now()) / 1000);
    count.hidden = startsAt === 0;
    if (startsAt > 0 && left < 1 && !typing()) {
      startedBy(startsAt);
      startsAt = 0;
    }
    if (left < 1 || count.textContent === String(left)) return;
    setText(count, String(left));
    animate(count, "pop");
    play("tick");
    announce(String(left));
  }

  function drawFigures() {
    drawnAt = now();
    const racer = followed();
    if (racer && typing()) Object.assign(racer, ownNews);
    racers.draw(elapsed());
    if (!racer) return;
    if (startsAt > 0) setText(status, t("typing.get_ready"));
    else if (typing()) setText(status, finished ? t("ended.cleared") : racer.score === 0 ? t("race.go") : "");
    else setText(status, racer.score > 0 || !session ? nameOf(racer) : "");
    setText(clock, clockFace(racer.player === me && (racer.reason || finished) ? racer.ms : elapsed()));
    setText(speed, String(racers.speed(racer, elapsed())));
  }

  /** Keystrokes are never stored, so a replay spreads each word evenly over its time. */
  function drawWatched() {
    const racer = followed();
    if (!watched || !course || !racer || stage.hidden) return;
    const word = [...course.word(racer.n - 1)];
    const share = stride && stride.n > racer.n ? (elapsed() - racer.ms) / Math.max(1, stride.ms - racer.ms) : 0;
    const typed = word.slice(0, Math.min(word.length - 1, Math.floor(share * word.length))).join("");
    const { n, wrong = [] } = racer;
    const where = [n, typed, wrong].join(" ");
    if (where !== shownPlace) watched.show(n - 1, typed, { from: 0, wrong: (index) => wrong.includes(index + 1) });
    shownPlace = where;
  }

  /** @param {Message} message */
  function handle(message) {
    switch (message.type) {
      case "room":
        racers.snapshot(message);
        if (message.phase !== "countdown" && session && !typing()) {
          startsAt = 0;
          // Everyone may have been idle since their last word, so a snapshot never sets the clock back.
          startedBy(Math.min(origin, (message.at || now()) - furthestMs()));
        }
        if (!racers.find(me)) {
          setText(notice, t(message.players.some(({ id }) => id === me) ? "typing.next_time" : "typing.watching"));
        }
        return arrange();
      case "countdown":
        startsAt = message.at + message.ms_left;
        return;
      case "text":
        course ??= new Course(message.words, settings);
        racers.measure(course);
        return arrange();
      case "paused":
        [pausedMs, drawnAt] = [message.ms, -Infinity];
        return timer?.stop(message.ms_left);
      case "go":
        if (startsAt > 0) {
          play("go");
          announce(t("race.go"), true);
        }
        [startsAt, origin, pausedMs, drawnAt] = [0, message.at - message.ms, undefined, -Infinity];
        return timer?.start(message, seconds * 1000);
      case "lanes": {
        const [before, wrong] = [furthestMs(), new Map(message.wrong)];
        for (const [lane, n, score, ms] of message.lanes) {
          racers.advance(racers.all()[lane], { n, score, ms, wrong: wrong.get(lane) });
        }
        if (!typing() && furthestMs() > before) startedBy(message.at - furthestMs());
        return;
      }
      case "step":
        return racers.advance(racers.find(message.player), message);
      case "stride":
        if (message.player === me) stride = message;
        return;
      case "run_over": {
        const { reason, score, ms } = message;
        Object.assign(racers.find(message.player) ?? {}, { reason, score, ms });
        drawnAt = -Infinity;
        if (message.player !== me) return;
        pausedMs = undefined;
        arrange();
        return session && announce(notice.textContent ?? "");
      }
      case "welcome":
        return forgetWatchedClock();
      case "status":
        if (message.available) return forgetWatchedClock();
        pausedMs = elapsed();
        timer?.stop();
    }
  }

  everyFrame(signal, () => {
    drawCountdown();
    if (now() - drawnAt >= DRAW_MS) drawFigures();
    drawWatched();
  });
  count.hidden = true;
  timer?.stop(seconds * 1000);
  if (!session) timer?.start({ at: 0, ms_left: seconds * 1000 }, seconds * 1000);
  handle({ ...context.room, at: now() });

  return {
    el,
    focus() {
      // The field comes with the text. Until then the focus stays put, and with it a phone's keyboard.
      wantsFocus = true;
      if (typing()) own?.focus();
      else heading?.focus();
    },
    handle(message) {
      handle(message);
      own?.handle(message);
    },
  };
}
