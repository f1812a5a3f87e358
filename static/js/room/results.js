import { pageLink } from "../lib/api.js";
import { button, fill, h, heading } from "../lib/dom.js";
import { nameOf, t } from "../lib/i18n.js";
import { play } from "../lib/sound.js";
import { byTally, contenders, hosts, isClass, isSolo } from "../net/seats.js";
import { announce } from "../ui/notices.js";
import { plainResults, tallyOf } from "../ui/standings.js";
import { panelsView, workViewOf } from "./panels.js";
import { showsPoints } from "./roster.js";
import { starter } from "./starter.js";
import { switcherView } from "./switcher.js";

/** @import {Game, LiveContext, MatchOver, Room, View, Watcher} from "../types.js" */

// Enter and taps count only after the fingers have rested this long: a match often ends in mid-move.
const REST_MS = 700;
// In a crowd the tally shows this many leaders, and the player.
const LEADERS = 5;

/**
 * @param {LiveContext} context
 * @param {Game} game
 * @param {MatchOver} over
 * @param {() => void} toLobby
 * @returns {View}
 */
export function resultsView(context, game, over, toLobby) {
  const { me, session } = context;
  const isFalseStart = over.standings.every((it) => it.bot || ("untrusted" in it && it.untrusted === "too_short"));
  const cancelled = over.reason === "cancelled" || (isClass(context.room) && isFalseStart);
  const shown = cancelled ? undefined : (game.results ?? plainResults)(context, over);
  const { title = t("results.cancelled"), summary = t("results.not_counted"), el: details } = shown ?? {};
  const took = over.standings.some(({ player }) => player === me);
  const start = starter(context, game, { again: took });
  const switcher = isSolo(context.room) ? undefined : switcherView(context, { othersOnly: true });
  const panels = panelsView(context, "results", { game, over });
  const tally = h("ul", { class: "tally", "aria-label": t("tally.title") });
  const hint = h("p", "enter-hint muted", h("kbd", {}, "Enter"), " ", t("results.enter"));
  const won = shown?.won ?? (over.winner === me && !cancelled);
  // In a new tab, so that this one keeps its seat.
  const href = pageLink({ replay: over.match, ...(took && { player: me }) });
  const replay = !cancelled && h("a", { class: "key", href, target: "_blank", rel: "noopener" }, t("results.replay"));
  const download = button(t("host.download"), () =>
    session.request({ type: "export", language: document.documentElement.lang }),
  );
  const el = h(
    "div",
    "results stack",
    h(
      "section",
      won ? "card verdict won" : "card verdict",
      won && confetti(),
      heading(title),
      h("p", "summary", summary),
      tally,
      h(
        "div",
        "row",
        start.buttons,
        button(t(workViewOf(context.room, context.me) ? "work.back" : "results.lobby"), toLobby),
        replay,
        download,
      ),
      start.status,
      switcher?.el,
      hint,
    ),
    panels.el,
    details,
  );
  /** @param {Room} room */
  function update(room) {
    start.update(room);
    hint.hidden = start.main.hidden;
    download.hidden = room.start !== "host" || !hosts(room, me) || isClass(room);
    const seats = byTally(contenders(room), showsPoints(room, game));
    const won = (/** @type {Watcher} */ seat) => tallyOf(seat, showsPoints(room, game));
    const leaders = seats.filter((seat, place) => won(seat) && (seat.id === me || place < LEADERS));
    tally.hidden = seats.length < 2 || leaders.length === 0;
    fill(
      tally,
      ...leaders.map((seat) => h("li", seat.id === me ? "me" : "", h("bdi", {}, nameOf(seat)), " ", won(seat))),
    );
  }
  update(context.room);
  // After a reload no snapshot follows the results.
  if (!context.room.match) panels.handle({ ...context.room, at: 0 });
  announce(summary);
  if (took && !cancelled && (won || !isClass(context.room))) play(won ? "win" : "lose");
  startOnEnter(el, start.main, context.signal);

  return {
    el,
    handle(message) {
      if (message.type === "room") update(message);
      switcher?.handle?.(message);
      panels.handle(message);
      shown?.handle?.(message);
    },
  };
}

/** @param {HTMLElement} el @param {HTMLElement} start @param {AbortSignal} signal */
function startOnEnter(el, start, signal) {
  const arm = () => setTimeout(() => el.classList.add("armed"), REST_MS);
  let timer = arm();
  /** Whether the fingers are still busy, in which case the wait begins again. */
  function tooSoon() {
    if (el.classList.contains("armed")) return false;
    clearTimeout(timer);
    timer = arm();
    return true;
  }
  // Thumbs that were on a game's buttons go on tapping, just where these now are.
  addEventListener("touchend", (event) => event.cancelable && tooSoon() && event.preventDefault(), { signal });
  const pressed = (/** @type {KeyboardEvent} */ event) => {
    if (document.activeElement?.matches("a, button, input, select")) return;
    if (tooSoon()) {
      if (event.key === " ") event.preventDefault();
    } else if (event.key === "Enter" && !event.repeat && start.matches(".primary:not([hidden])")) start.click();
  };
  addEventListener("keydown", pressed, { signal });
}

function confetti() {
  const pieces = Array.from({ length: 28 }, () => {
    const piece = h("i");
    piece.style.setProperty("--x", Math.random().toFixed(2));
    piece.style.setProperty("--lag", Math.random().toFixed(2));
    return piece;
  });
  return h("div", "confetti", ...pieces);
}
