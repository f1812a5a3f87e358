import { animate, fill, h, setText } from "../../dom.js";
import { nameOf, t } from "../../i18n.js";
import { PendingMove } from "../../move.js";
import { announce } from "../../notices.js";
import { play } from "../../sound.js";
import { timerBar } from "../../timer.js";
import { HANDS, handImage, handName, handPicture } from "./hands.js";
import { historyView, seen } from "./rounds.js";

/** @import {Seat} from "../../types.js" */
/** @import {Context, Message, PlayedRound, Round, View} from "./types.js" */

/** @param {Seat} seat @param {number} target */
function sideView(seat, target) {
  const [hand, state] = [h("div", "hand cap", "?"), h("p", "state muted")];
  const pips = h("p", { class: "pips", role: "img" }, ...Array.from({ length: target }, () => h("i")));
  const name = nameOf(seat);
  return {
    id: seat.id,
    bot: seat.bot,
    name,
    hand,
    state,
    el: h("div", "side", h("bdi", "name", name), pips, hand, state),
    /** @param {number} count */
    score(count) {
      pips.setAttribute("aria-label", t("rps.wins", { count }));
      for (const [index, pip] of [...pips.children].entries()) pip.classList.toggle("on", index < count);
    },
  };
}

/** A match, live or replayed. @param {Context} context @returns {View} */
export function rpsView(context) {
  const { me, session, signal } = context;
  let { room } = context;
  const { wins: target = 3, seconds = 30 } = room.settings;
  const seats = [...room.players].sort((a, b) => Number(b.id === me) - Number(a.id === me));
  const sides = seats.map((seat) => sideView(seat, target));
  const move = session && seats[0].id === me ? new PendingMove(session, signal) : undefined;
  const timer = timerBar(context);
  const [title, score, outcome, history] = [h("b"), h("p", "score"), h("p", "outcome"), h("div")];
  const buttons = HANDS.map((hand, index) => {
    const keys = `${hand[0].toUpperCase()} ${index}`;
    const attributes = { class: "key throw", id: hand, "aria-keyshortcuts": keys, onclick: () => throwHand(hand) };
    const shortcuts = h("span", "shortcuts", ...keys.split(" ").map((key) => h("kbd", {}, key)));
    return h("button", attributes, handImage(hand), handName(hand), shortcuts);
  });
  /** @type {Round | undefined} */
  let open;
  /** @type {string | undefined} */
  let chosen;
  /** @type {PlayedRound[]} */
  let rounds = [];

  const turn = () => `${open?.match}/${open?.round}`;

  /** @param {string} hand */
  function throwHand(hand) {
    if (!move || !open || chosen) return;
    chosen = hand;
    move.send(turn(), { type: "throw", match: open.match, round: open.round, hand });
    play("tick");
    for (const side of sides) {
      fill(side.hand, side.id === me ? handPicture(hand) : "?");
      side.hand.classList.remove("won");
    }
    drawStates();
  }

  function drawStates() {
    for (const { id, bot, state } of sides) {
      const away = room.players.some((seat) => seat.id === id && !seat.connected);
      const thrown = bot || open?.thrown.includes(id);
      state.classList.toggle("thrown", Boolean(thrown));
      if (id === me && chosen) setText(state, t("rps.you_threw", { hand: handName(chosen) }));
      else setText(state, t(thrown ? "rps.thrown" : away ? "seat.away" : "rps.choosing"));
    }
    // Not `disabled`, which would throw a keyboard player's focus off the button every round.
    for (const button of buttons) {
      button.setAttribute("aria-disabled", String(!open || Boolean(chosen)));
      button.classList.toggle("chosen", button.id === chosen);
    }
  }

  /** @param {Record<string, number>} wins */
  function drawScore(wins) {
    for (const side of sides) side.score(wins[side.id] ?? 0);
    setText(score, sides.map(({ id }) => wins[id] ?? 0).join(" : "));
  }

  /** The last reveal stays up until the player throws again, so that it delays nobody. @param {PlayedRound[]} played */
  function drawRounds(played) {
    rounds = played;
    Object.assign(seen, { match: room.match ?? seen.match, rounds });
    fill(history, historyView(rounds, sides));
    const last = rounds.at(-1);
    if (!last) return;
    for (const { id, hand } of sides) {
      fill(hand, handPicture(last.hands[id]));
      hand.classList.toggle("won", id === last.winner);
    }
    const winner = sides.find(({ id }) => id === last.winner);
    const key = !winner ? "rps.drawn" : move && winner.id === me ? "rps.you_took" : "rps.took";
    setText(outcome, t(key, { round: last.round, name: winner?.name ?? "" }));
  }

  /** @param {Message} message */
  function handle(message) {
    if (message.type === "room") {
      room = message;
      if (room.state.length > rounds.length)
        drawRounds([...rounds, .../** @type {PlayedRound[]} */ (room.state.slice(rounds.length))]);
    } else if (message.type === "round") {
      el.dataset.round = String(message.round);
      open = { ...message, thrown: [...message.thrown] };
      if (message.hand) move?.settle();
      else move?.opened(turn());
      chosen = message.hand ?? /** @type {string | undefined} */ (move?.command?.hand);
      setText(title, t(message.paused ? "rps.paused" : "rps.round", { round: message.round }));
      drawScore(message.wins);
      if (message.paused) timer.stop(message.ms_left);
      else timer.start(message, seconds * 1000);
    } else if (message.type === "thrown") {
      open?.thrown.push(message.player);
      if (message.player === me) move?.settle();
      else if (session) announce(`${sides.find(({ id }) => id === message.player)?.name}: ${t("rps.thrown")}`);
    } else if (message.type === "round_over") {
      // The commitment that counts is the one seen before the throw.
      drawRounds([...rounds, { ...message, commit: open?.commit }]);
      open = chosen = undefined;
      move?.settle();
      timer.stop();
      drawScore(message.wins);
      for (const { hand } of sides) animate(hand, "reveal");
      const hands = sides.map(({ id, name }) => `${name}: ${handName(message.hands[id])}.`);
      if (session) announce([...hands, outcome.textContent, score.textContent].join(" "));
      if (move) play(message.winner === me ? "good" : message.winner ? "bad" : "tick");
    } else if (message.type === "error" && move) {
      move.refused(message);
      if (message.ref === turn() && !move.command && message.code !== "already_thrown") chosen = undefined;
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
    if (hand) throwHand(hand);
  };
  addEventListener("keydown", pressed, { signal });
  drawScore({});
  setText(outcome, t("rps.first_to", { count: target }));

  const stage = h(
    "section",
    "stage card",
    h("div", "hud", h("p", "level", title)),
    timer.el,
    h("div", "duel", sides[0].el, score, sides[1]?.el),
    outcome,
    move && h("div", "throws", ...buttons),
  );
  const heading = session && h("h1", { class: "unseen", tabindex: -1 }, t("game.rps"));
  const el = h("div", "rps stack", heading, stage, history);
  return { el, handle };
}
