import { animate, fill, h, setText } from "../../lib/dom.js";
import { nameOf, t } from "../../lib/i18n.js";
import { play } from "../../lib/sound.js";
import { INTERRUPTED, PendingMove } from "../../net/commands.js";
import { announce, toast } from "../../ui/notices.js";
import { everyFrame, timerBar } from "../../ui/timer.js";
import { HANDS, handImage, handName, handPicture } from "./hands.js";
import { historyView, leftToRight, seen } from "./rounds.js";

/** @import {Seat} from "../../types.js" */
/** @import {Context, Message, PlayedRound, Round, View} from "./types.js" */

// A press this soon after a round has ended was meant for that round: a double tap, or one just past the deadline.
// Systems take clicks up to 500 ms apart as double.
const DOUBLE_TAP_MS = 600;
const LATE_TAP_MS = 1000;
// A round's hands stay up this long, even if the rival has thrown again at once.
const REVEAL_MS = 1200;

/** @param {Seat} seat @param {number} target */
function sideView(seat, target) {
  const [hand, state] = [h("div", "hand cap", "?"), h("p", "state muted")];
  const pips = h("p", { class: "pips", role: "img" }, ...Array.from({ length: target }, () => h("i")));
  const name = nameOf(seat);
  /** @type {string | null} */
  let shown = "open";
  return {
    id: seat.id,
    bot: seat.bot,
    name,
    hand,
    state,
    el: h("div", "side", h("bdi", "name", name), pips, hand, state),
    /** @param {string | null} face A hand, null for no throw, "covered" or "open". @param {boolean} won */
    show(face, won) {
      hand.classList.toggle("won", won);
      hand.classList.toggle("covered", face === "covered");
      if (face === shown) return;
      shown = face;
      const cover = h("span", { role: "img", "aria-label": t("rps.covered") }, "✓");
      fill(hand, face === "open" ? "?" : face === "covered" ? cover : handPicture(face));
    },
    /** @param {number} count */
    score(count) {
      pips.setAttribute("aria-label", t("rps.wins", { count }));
      for (const [index, pip] of [...pips.children].entries()) pip.classList.toggle("on", index < count);
    },
  };
}

/**
 * A duel, live or replayed.
 * @param {Context} context
 * @param {{firstRound?: number, title?: string}} [within] For a duel that is part of a longer match.
 * @returns {View}
 */
export function rpsView(context, { firstRound = 1, title: part } = {}) {
  const { me, now, session, signal } = context;
  let { room } = context;
  const { wins: target = 3, seconds = 30 } = room.settings;
  const seats = leftToRight(room.players, context);
  const sides = seats.map((seat) => sideView(seat, target));
  const move = session && seats[0].id === me ? new PendingMove(session) : undefined;
  const timer = timerBar(context);
  const [title, score, outcome, history] = [h("b"), h("p", "score"), h("p", "outcome"), h("div")];
  const buttons = HANDS.map((hand, index) => {
    const keys = `${hand[0].toUpperCase()} ${index}`;
    const onclick = (/** @type {Event} */ event) => throwHand(hand, event);
    const attributes = { class: "key throw", id: hand, "aria-keyshortcuts": keys, onclick };
    const shortcuts = h("span", "shortcuts", ...keys.split(" ").map((key) => h("kbd", {}, key)));
    return h("button", attributes, handImage(hand), handName(hand), shortcuts);
  });
  /** @type {Round | undefined} */
  let open;
  /** @type {string | undefined} */
  let chosen;
  /** @type {PlayedRound[]} */
  let rounds = [];
  let [deafUntil, revealUntil] = [0, 0];
  let drawnFor = "";

  const moment = () => [now() < deafUntil, now() < revealUntil].join();
  const counted = (/** @type {number} */ round) => round - firstRound + 1;

  /** A slow phone hears of a press long after it was made. @param {string} hand @param {Event} press */
  function throwHand(hand, press) {
    if (!move || !open || chosen || press.timeStamp < deafUntil) return;
    chosen = hand;
    move.send({ type: "throw", match: open.match, round: open.round, hand });
    play("tick");
    drawStates();
  }

  function drawStates() {
    drawnFor = moment();
    const [last, ready] = [rounds.at(-1), open && now() >= deafUntil];
    const revealing = last && !chosen && (!open || now() < revealUntil);
    const begun = chosen || sides.some(({ id, bot }) => bot || open?.thrown.includes(id));
    if (open && ready) el.dataset.round = String(open.round);
    for (const { id, bot, state, show } of sides) {
      const away = room.players.some((seat) => seat.id === id && !seat.connected);
      const thrown = bot || open?.thrown.includes(id);
      const mine = id === me && chosen;
      if (last && (revealing || !begun)) show(last.hands[id], id === last.winner);
      else show(mine || (thrown && open ? "covered" : "open"), false);
      state.classList.toggle("thrown", Boolean(thrown) && !revealing);
      if (revealing) setText(state, handName(last.hands[id]));
      else if (mine) setText(state, t("rps.you_threw", { hand: handName(mine) }));
      else setText(state, t(thrown ? "rps.thrown" : away ? "seat.away" : open ? "rps.choosing" : "rps.set"));
    }
    // Not `disabled`, which would throw a keyboard player's focus off the button every round.
    for (const button of buttons) {
      button.setAttribute("aria-disabled", String(!ready || Boolean(chosen)));
      button.classList.toggle("chosen", button.id === chosen);
    }
  }

  /** @param {Record<string, number>} wins */
  function drawScore(wins) {
    for (const side of sides) side.score(wins[side.id] ?? 0);
    setText(score, sides.map(({ id }) => wins[id] ?? 0).join(" : "));
  }

  /** @param {PlayedRound[]} played */
  function drawRounds(played) {
    rounds = played;
    Object.assign(seen, { match: room.match ?? seen.match, rounds });
    fill(
      history,
      historyView(
        rounds.map((it) => ({ ...it, round: counted(it.round) })),
        sides,
      ),
    );
    const last = rounds.at(-1);
    if (!last) return;
    const winner = sides.find(({ id }) => id === last.winner);
    const key = !winner ? "rps.drawn" : move && winner.id === me ? "rps.you_took" : "rps.took";
    setText(outcome, t(key, { round: counted(last.round), name: winner?.name ?? "" }));
  }

  /** @param {Message} message */
  function handle(message) {
    if (message.type === "room") {
      room = message;
      if (room.state.length > rounds.length)
        drawRounds([...rounds, .../** @type {PlayedRound[]} */ (room.state.slice(rounds.length))]);
    } else if (message.type === "round") {
      open = { ...message, thrown: [...message.thrown] };
      if (message.hand) move?.forget();
      else move?.opened({ match: message.match, round: message.round });
      chosen = message.hand ?? /** @type {string | undefined} */ (move?.command?.hand);
      setText(title, t(message.paused ? "rps.paused" : "rps.round", { round: counted(message.round) }));
      drawScore(message.wins);
      if (message.paused) timer.stop(message.ms_left);
      else timer.start(message, seconds * 1000);
    } else if (message.type === "thrown") {
      open?.thrown.push(message.player);
      if (message.player === me) move?.forget();
      else if (session) announce(`${sides.find(({ id }) => id === message.player)?.name}: ${t("rps.thrown")}`);
    } else if (message.type === "round_over") {
      // The commitment that counts is the one seen before the throw.
      drawRounds([...rounds, { ...message, commit: open?.commit }]);
      open = chosen = undefined;
      const missed = message.hands[me] === null;
      if (missed && move?.command) toast(t("link.too_late"));
      move?.forget();
      deafUntil = message.at + Math.min(missed ? LATE_TAP_MS : DOUBLE_TAP_MS, (seconds * 1000) / 3);
      revealUntil = message.at + REVEAL_MS;
      timer.stop();
      drawScore(message.wins);
      for (const { hand } of sides) animate(hand, "reveal");
      const hands = sides.map(({ id, name }) => `${name}: ${handName(message.hands[id])}.`);
      if (session) announce([...hands, outcome.textContent, score.textContent].join(" "));
      if (move) play(message.winner === me ? "good" : message.winner ? "bad" : "tick");
    } else if (message.type === "error" && message.command?.type === "throw") {
      // The player may choose again, unless the hand is stored or will be sent again.
      const stands = message.code === "already_thrown" || message.code === INTERRUPTED.code;
      if (!stands && message.command.round === open?.round) chosen = undefined;
    } else if (message.type === "status" && !message.available) timer.stop();
    drawStates();
  }

  const pressed = (/** @type {KeyboardEvent} */ event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    // Under an input method or another alphabet, `key` is not the letter on the keycap.
    const key = /^[a-z\d]$/i.test(event.key)
      ? event.key.toLowerCase()
      : event.code.replace(/^(Key|Digit)/, "").toLowerCase();
    const hand = HANDS.find((name, index) => key === name[0] || key === String(index));
    if (hand) throwHand(hand, event);
  };
  addEventListener("keydown", pressed, { signal });
  everyFrame(signal, () => drawnFor !== moment() && drawStates());
  drawScore({});
  timer.stop(seconds * 1000);
  setText(outcome, t("rps.first_to", { count: target }));

  const stage = h(
    "section",
    "stage card",
    h("div", "hud", h("p", "level", title), part && h("h2", {}, part)),
    timer.el,
    h("div", "duel", sides[0].el, score, sides[1]?.el),
    outcome,
    move && h("div", "throws", ...buttons),
  );
  const heading = session && !part && h("h1", { class: "unseen", tabindex: -1 }, t("game.rps"));
  const el = h("div", "rps stack", heading, stage, history);
  return { el, handle };
}
