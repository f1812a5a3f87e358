import { animate, button, fill, h, setText } from "../../lib/dom.js";
import { seconds as duration, nameOf, t, tOr } from "../../lib/i18n.js";
import { play } from "../../lib/sound.js";
import { isClass } from "../../net/seats.js";
import { announce } from "../../ui/notices.js";
import { everyFrame, timerBar } from "../../ui/timer.js";
import { Course } from "./draft.js";
import { figuresOf } from "./figures.js";
import { watchedText } from "./passage.js";
import { againstUsual, endingOf, LAST_STRETCH, overtakes, racersOf, teamsOf, usualSpeed } from "./racers.js";
import { teamsView } from "./teams.js";
import { trackView } from "./track.js";
import { typist } from "./typist.js";

/** @import {Context, Message, Racer, Runner, View} from "./types.js" */

// Lanes are drawn this often, and glide in between.
const DRAW_MS = 250;
// News of a word is never this late, so the clock that it shows has stood still.
const STOOD_STILL_MS = 2000;
// How many lanes fit above a phone's keyboard, above the text, and on a screen without the text.
const [PHONE_LANES, LANES, WATCHED_LANES] = [3, 6, 8];
// The text and the page's header take this much of a laptop's height, and a lane no less than this, in pixels.
const [TEXT_PX, LANE_PX] = [470, 42];
const PHONE = matchMedia("(max-width: 40rem), (max-height: 30rem)");
// The text goes over to another racer only when they lead by this much.
const NEW_LEAD = 0.05;
// A screen reader is told of an overtake no more often than this.
const TOLD_MS = 8000;
const CHEERS = ["keep_going", "wow", "well_played"];

/** @param {number} ms */
const clockFace = (ms) => `${Math.floor(ms / 60_000)}:${String(Math.floor(ms / 1000) % 60).padStart(2, "0")}`;

/** A race, live or replayed: the text as `me` types it, and everyone's lanes. @param {Context} context @returns {View} */
export function matchView(context) {
  const { me, session, now, signal } = context;
  const { settings } = context.room;
  const { seconds = 0, unit = "wpm" } = settings;
  const inClass = isClass(context.room);
  const [racers, figures, passes] = [racersOf(context), figuresOf(context.room), overtakes()];
  const [track, teams] = [trackView(figures, me), teamsView(figures, me)];
  const timer = seconds > 0 ? timerBar(context) : undefined;
  const [count, status, clock, speed, notice] = [h("b", "count cap"), h("bdi"), h("b", "elapsed"), h("b"), h("p")];
  const usual = h("small", "usual muted");
  const pace = h("p", "speed", speed, " ", h("small", "muted", t(`column.${unit}`)), usual);
  const hud = h("div", "hud", h("p", "cue", count, status), timer?.el ?? clock, pace);
  const place = h("div", "place");
  const stage = h("section", "stage card", hud, place);
  const cheers = h(
    "div",
    { class: "cheers row", role: "group", "aria-label": t("reaction.title") },
    ...CHEERS.map((reaction) =>
      button(t(`reaction.${reaction}`), () => session?.send({ type: "react", reaction }), "small"),
    ),
  );
  const aside = h("section", "aside card", notice, cheers);
  const heading = session && h("h1", { class: "unseen", tabindex: -1 }, t("game.race"));
  const el = h("div", "race stack", heading, h("section", "arena card", teams.el, track.el), aside, stage);

  /** @type {string[] | undefined} */
  let words;
  /** @type {ReturnType<typeof typist> | undefined} */
  let own;
  /** The text as someone else types it. @type {ReturnType<typeof watchedText> | undefined} */
  let watched;
  /** This page is ahead of the server about its own player. @type {Partial<Racer>} */
  let ownNews = {};
  /** Whose typing is shown to a viewer who is not typing. */
  let followedId = me;
  /** When the countdown ends, and when the racers' clocks stood at zero. */
  let [startsAt, origin] = [0, session ? Infinity : 0];
  let [drawnAt, toldAt, finished, closing, wantsFocus] = [-Infinity, -Infinity, false, false, false];

  /** What this player's clock shows while it stands still after an outage. @type {number | undefined} */
  let pausedMs;

  const elapsed = () => pausedMs ?? Math.max(0, now() - origin);
  const furthestMs = () => Math.max(0, ...racers.all().map(({ ms }) => ms));
  const typing = () => Boolean(session) && racers.find(me)?.reason === null;
  const followed = () => racers.find(typing() ? me : followedId);
  /** @param {Racer | undefined} racer */
  const lastOf = (racer) => (seconds ? undefined : (racer?.last ?? words?.length));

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
    if (words && typing() && session && !own) {
      own = typist(context, session, new Course(words, settings), (n, score, done) => {
        if (n !== ownNews.n || score !== ownNews.score) ownNews = { n, score, ms: elapsed() };
        finished = done;
      });
      fill(place, own.el);
      if (wantsFocus) own.focus();
    } else if (words && !typing() && !watched) {
      watched = watchedText(new Course(words, settings), context);
      if (place.contains(document.activeElement)) heading?.focus({ preventScroll: true });
      fill(place, watched.el);
    }
    if (typing()) own?.endAt(lastOf(racer));
    // In a class the last one typing would be shown to all, and a crowd's track needs the whole of a watcher's screen.
    stage.hidden = Boolean(session) && !typing() && (inClass || (!racer && racers.all().length > WATCHED_LANES));
    el.classList.toggle("untexted", stage.hidden);
    el.classList.toggle("typing", typing());
    aside.hidden = racer ? !racer.reason : false;
    cheers.hidden = !session || (inClass && !racer);
    (stage.hidden ? aside : status.parentElement)?.prepend(count);
    if (stage.hidden && !racer) notice.after(timer?.el ?? clock);
    else pace.before(timer?.el ?? clock);
    if (!racer?.reason) return;
    const why = tOr(`ended.${endingOf(racer.reason, seconds > 0)}`, racer.reason);
    const figure = againstUsual(racers.speed(racer, 0), session && usualSpeed(racer), unit);
    fill(notice, h("b", {}, why), " ", figure);
  }

  /** @param {string} player @param {string} said */
  function hear(player, said) {
    const racer = racers.find(player);
    if (racer && track.say(player, said)) return announce(`${nameOf(racer)}: ${said}`);
    // A watcher has no figure, so the words go to the racer whom a watcher sees.
    const watcher = session?.room?.watchers.find(({ id }) => id === player);
    if (watcher && !inClass) track.say(typing() ? me : followedId, `${nameOf(watcher)}: ${said}`);
  }

  /** Says how far behind the first a racer has finished. @param {string} player */
  function callFinish(player) {
    const times = racers.all().flatMap(({ reason, ms }) => (reason === "cleared" ? ms : []));
    const behind = (racers.find(player)?.ms ?? 0) - Math.min(...times);
    if (behind > 0 && !inClass) track.say(player, `+${duration(behind, behind < 100 ? 3 : 1)}`);
  }

  /** @param {Runner[]} shown */
  function callOvertakes(shown) {
    for (const { runner, passed } of passes(shown)) {
      track.say(passed.player, "");
      track.say(runner.player, t(runner.rank === 1 ? "race.takes_lead" : "race.overtakes"));
      const matters = runner.rank === 1 || runner.player === me || passed.player === me;
      if (!session || !matters || now() - toldAt < TOLD_MS) continue;
      toldAt = now();
      announce(t("race.overtook", { name: runner.name, other: passed.name }));
    }
  }

  /** Follows the first of those who are still typing. @param {Runner[]} everyone */
  function chooseFollowed(everyone) {
    const running = everyone.filter(({ reason }) => !reason).sort((a, b) => a.order - b.order);
    const current = running.find(({ player }) => player === followedId);
    if (running[0] && (!current?.score || running[0].share - current.share > NEW_LEAD)) followedId = running[0].player;
  }

  function lanesThatFit() {
    if (!typing()) return stage.hidden ? WATCHED_LANES : LANES;
    const spare = PHONE.matches ? 0 : Math.floor((innerHeight - TEXT_PX) / LANE_PX);
    return Math.max(PHONE_LANES, Math.min(LANES, spare));
  }

  function drawTrack() {
    const everyone = racers.runners(elapsed());
    const sides = teamsOf(everyone, elapsed());
    const fit = lanesThatFit();
    // Many racers in teams are shown as their teams.
    const asTeams = sides.length > 0 && (inClass || everyone.length > fit - sides.length);
    const shown = asTeams ? everyone.filter(({ player }) => player === me) : racers.inLanes(everyone, fit, elapsed());
    teams.draw(sides, asTeams && Boolean(stage.hidden));
    track.draw(shown, asTeams || typing() ? [] : everyone.filter((runner) => !shown.includes(runner)));
    callOvertakes(shown);
    if (session && !typing()) chooseFollowed(everyone);
    if (closing || !typing() || (shown[0]?.share ?? 0) < LAST_STRETCH) return;
    closing = true;
    announce(t("race.last_stretch"));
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

  /** @param {Racer} racer */
  function statusOf(racer) {
    if (startsAt > 0) return t("typing.get_ready");
    if (!typing()) return session ? t("race.following", { name: nameOf(racer) }) : nameOf(racer);
    if (finished) return t("ended.cleared");
    return racer.score === 0 ? t("race.go") : closing ? t("race.last_stretch") : "";
  }

  function drawFigures() {
    drawnAt = now();
    if (typing()) Object.assign(racers.find(me) ?? {}, ownNews);
    drawTrack();
    const racer = followed();
    const isOver = racer?.player === me && (racer.reason || finished);
    setText(clock, clockFace(isOver ? racer.ms : elapsed()));
    if (!racer) return;
    setText(status, statusOf(racer));
    setText(speed, String(racers.speed(racer, elapsed())));
    const par = typing() && usualSpeed(racer);
    setText(usual, par ? t("race.usual", { usual: Math.round(par) }) : "");
  }

  /** @param {Message} message */
  function handle(message) {
    switch (message.type) {
      case "entrants":
        figures.seat(message.state.map(({ player }) => player));
        return racers.snapshot({ ...context.room, state: message.state });
      case "room":
        racers.snapshot(message);
        if (session) figures.seat(message.players.map(({ id }) => id));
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
        words ??= message.words;
        racers.measure(new Course(words, settings));
        return arrange();
      case "paused":
        [pausedMs, drawnAt] = [message.ms, -Infinity];
        return timer?.stop(message.ms_left);
      case "go":
        own?.endAt(message.last);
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
        if (message.player === me) watched?.expect(message);
        return;
      case "reacted":
        return hear(message.player, tOr(`reaction.${message.reaction}`, ""));
      case "run_over": {
        const { reason, score, ms } = message;
        Object.assign(racers.find(message.player) ?? {}, { reason, score, ms });
        drawnAt = -Infinity;
        if (reason === "cleared") callFinish(message.player);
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
    const racer = !typing() && !stage.hidden && followed();
    if (racer) watched?.draw(racer, lastOf(racer), elapsed());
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
