import { api } from "./api.js";
import { applyAssets } from "./assets.js";
import { button, h, heading, labelled, Slot, select, setText } from "./dom.js";
import { loadGame, loadResults } from "./games.js";
import { gameName, nameOf, rulesName, seconds, t } from "./i18n.js";
import { everyFrame } from "./timer.js";

/** @import {Game, MatchOver, MatchRecord, Results, Room, View} from "./types.js" */

const SPEEDS = ["0.5", "1", "2", "4", "8"];
// A tab that was hidden picks up where it was, and does not leap ahead.
const LONGEST_FRAME_MS = 250;
// The last move stays on screen this long before the results.
const ENCORE_MS = 800;

/** @param {URLSearchParams} query @returns {Promise<(signal: AbortSignal) => View>} */
export async function loadReplay(query) {
  /** @type {MatchRecord | null} */
  const record = await api(`matches/${encodeURIComponent(query.get("replay") || "-")}`);
  if (!record) {
    const home = () => h("a", { href: "./" }, t("home.back"));
    return () => ({
      el: h("div", "card stack", heading(t("replay.title")), h("p", {}, t("error.no_such_match")), home()),
    });
  }
  const game = await loadGame(record.game);
  const results = await loadResults(record.game, game);
  applyAssets(record.game);
  return (signal) => replayScreen(record, game, results, query.get("player"), signal);
}

/** The snapshot that a spectator would have got at the start. @param {MatchRecord} record @returns {Room} */
function roomOf({ id, game, rules, settings, standings }) {
  const seat = { ready: false, connected: true, wins: 0, points: 0 };
  const players = standings.map(({ player, name, label, bot }) => ({ ...seat, id: player, name, label, bot }));
  // The order of the standings would give the ending away.
  players.sort((a, b) => a.label.localeCompare(b.label));
  const unused = { code: "", host: "", watchers: [], start: "ready", listed: false, played: 0 };
  return { ...unused, type: "room", game, rules, settings, players, phase: "playing", match: id, state: [] };
}

/**
 * @param {MatchRecord} record
 * @param {Game} game
 * @param {Results} results
 * @param {string | null} wanted The player to follow.
 * @param {AbortSignal} signal
 */
function replayScreen(record, game, results, wanted, signal) {
  const moves = (game.replayEvents?.(record) ?? record.events).filter(({ type }) => type !== "countdown");
  const events = moves.map((event) => ({ ...event, at: event.at - moves[0].at }));
  const length = Math.ceil(events.at(-1)?.at ?? 0) + ENCORE_MS;
  const room = roomOf(record);
  const slot = new Slot(h("div"), signal);
  let [time, next, drawnAt] = [0, 0, performance.now()];
  let [playing, ended] = [true, false];

  const toggle = button("", () => (ended ? restart(0, true) : setPlaying(!playing)), "primary");
  toggle.id = "play";
  const speed = select(SPEEDS.map((value) => [value, `${value}×`]));
  speed.value = "1";
  const position = h("input", { type: "range", class: "grow", max: length, "aria-label": t("replay.position") });
  position.addEventListener("input", () => restart(position.valueAsNumber, playing));
  const clock = h("span", "clock");
  const players = record.standings.map((entry) => [entry.player, nameOf(entry)]);
  const follow = select(players, () => restart(time, playing));
  if (players.some(([player]) => player === wanted)) follow.value = wanted ?? "";
  const offer = h("a", "key mint");

  /** @param {boolean} value */
  function setPlaying(value) {
    playing = value;
    setText(toggle, t(playing ? "replay.pause" : ended ? "replay.again" : "replay.play"));
  }

  /** @param {AbortSignal} signal */
  const context = (signal) => ({ room, me: follow.value, now: () => time, signal });

  /** Views only move forward, so seeking plays a new one up to that time. @param {number} at @param {boolean} play */
  function restart(at, play) {
    [time, next, ended] = [at, 0, false];
    const link = game.replayLink?.(record.id, follow.value);
    if (link) Object.assign(offer, { href: link.href, textContent: link.label });
    slot.show((signal) => game.match(context(signal)));
    setPlaying(play);
    catchUp();
  }

  function catchUp() {
    while (next < events.length && events[next].at <= time) slot.view?.handle?.(events[next++]);
    position.value = String(time);
    position.setAttribute("aria-valuetext", seconds(time, 0));
    setText(clock, seconds(time));
    if (time < length || ended) return;
    ended = true;
    setPlaying(false);
    slot.show((signal) => {
      /** @type {MatchOver} */
      const over = { ...record, type: "match_over", match: record.id };
      const { title, summary, el } = results.view(context(signal), over);
      return {
        el: h("div", "stack", h("section", "card verdict", h("h2", {}, title), h("p", "summary", summary)), el),
      };
    });
  }

  everyFrame(signal, () => {
    const elapsed = Math.min(performance.now() - drawnAt, LONGEST_FRAME_MS);
    drawnAt = performance.now();
    if (!playing) return;
    time = Math.min(length, time + elapsed * Number(speed.value));
    catchUp();
  });
  restart(0, true);

  const when = new Date(record.ended).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const about = h("p", "muted", [gameName(record.game), rulesName(record.rules), when].join(" · "));
  const choices = [labelled(t("replay.speed"), speed), game.followable && labelled(t("replay.follow"), follow)];
  return {
    el: h(
      "div",
      "replay stack",
      h("div", "row", h("div", "grow", heading(t("replay.title")), about), game.replayLink && offer),
      h("div", "card row transport", toggle, position, clock, ...choices),
      slot.el,
    ),
  };
}
