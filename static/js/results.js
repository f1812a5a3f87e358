import { pageLink } from "./api.js";
import { button, h, heading } from "./dom.js";
import { t } from "./i18n.js";
import { announce } from "./notices.js";
import { play } from "./sound.js";
import { starter } from "./starter.js";

/** @import {Game, LiveContext, MatchOver, Results, Room, View} from "./types.js" */

// Enter and taps count only after the fingers have rested this long: a match often ends in mid-move.
const REST_MS = 700;

/**
 * @param {LiveContext} context
 * @param {Game} game
 * @param {ReturnType<Results["view"]>} account The game's own account of the match.
 * @param {MatchOver} over
 * @param {() => void} toLobby
 * @returns {View}
 */
export function resultsView(context, game, { title, summary, el: details }, over, toLobby) {
  const start = starter(context, game, true);
  const hint = h("p", "enter-hint muted", h("kbd", {}, "Enter"), " ", t("results.enter"));
  const won = over.winner === context.me;
  // In a new tab, so that this one keeps its seat.
  const replay = { class: "key", href: pageLink({ replay: over.match }), target: "_blank", rel: "noopener" };
  const download = button(t("host.download"), () => context.session.send({ type: "export" }));
  const el = h(
    "div",
    "results stack",
    h(
      "section",
      won ? "card verdict won" : "card verdict",
      won && confetti(),
      heading(title),
      h("p", "summary", summary),
      h("div", "row", start.main, button(t("results.lobby"), toLobby), h("a", replay, t("results.replay")), download),
      start.status,
      hint,
    ),
    details,
  );
  /** @param {Room} room */
  function update(room) {
    start.update(room);
    hint.hidden = start.main.hidden;
    download.hidden = room.start !== "host" || room.host !== context.me;
  }
  update(context.room);
  announce(summary);
  if (over.standings.some(({ player }) => player === context.me)) play(won ? "win" : "lose");
  startOnEnter(el, start.main, context.signal);

  return {
    el,
    handle(message) {
      if (message.type === "room") update(message);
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
