// The Node peers' game: QuickHit's rock-paper-scissors messages, with nothing stored. duel.py is its twin.
import { randomBytes } from "node:crypto";

const BEATS = { rock: "scissors", scissors: "paper", paper: "rock" };
const SETTINGS = { name: "first-to-three", game: "rps", wins: 3, seconds: 30 };

export function welcome(player, name) {
  return { protocol: 1, player, token: randomBytes(24).toString("base64url"), name, room: null, build: "" };
}

/** `tell(type, message)` reaches the room, and `later(callback, ms)` returns what cancels it. */
export class Duel {
  static moves = ["throw"];
  seats = [];
  match = null;
  played = 0;
  cancelTimer = () => {};

  constructor(code, tell, later) {
    this.code = code;
    this.tell = tell;
    this.later = later;
  }

  // `join`, `ready` and `throw` return an error's code, or nothing.
  join(id, name) {
    if (this.seats.length === 2) return "room_full";
    this.seats.push({ id, name, label: name, ready: false, connected: true, wins: 0, points: 0 });
    this.showRoom();
  }

  ready(id) {
    if (this.match) return "not_now";
    this.seats.find((seat) => seat.id === id).ready = true;
    if (this.seats.filter((seat) => seat.ready).length < 2) return;
    this.match = randomBytes(17).toString("base64url");
    this.round = 0;
    this.wins = this.forEachSeat(0);
    this.showRoom();
    this.openRound();
  }

  throw(player, { match, round, hand }) {
    if (!this.match || match !== this.match || round !== this.round) return "stale";
    if (!Object.hasOwn(BEATS, hand)) return "bad_hand";
    if (this.hands[player]) return "already_thrown";
    this.hands[player] = hand;
    if (this.seats.every((seat) => this.hands[seat.id])) this.endRound();
    else this.tell("thrown", { match, player, round });
  }

  forEachSeat(value) {
    return { [this.seats[0].id]: value, [this.seats[1].id]: value };
  }

  openRound() {
    const ms = SETTINGS.seconds * 1000;
    this.round += 1;
    this.hands = this.forEachSeat(null);
    this.cancelTimer = this.later(() => this.endRound(), ms);
    this.tell("round", { match: this.match, round: this.round, ms_left: ms, wins: this.wins, thrown: [] });
  }

  endRound() {
    this.cancelTimer();
    const { match, round, hands, wins } = this;
    const [{ id: one }, { id: other }] = this.seats;
    let winner = null;
    if (hands[one] !== hands[other]) {
      winner = !hands[other] || BEATS[hands[one]] === hands[other] ? one : other;
      wins[winner] += 1;
    }
    this.tell("round_over", { match, round, hands, winner, wins });
    if (winner && wins[winner] === SETTINGS.wins) this.endMatch(winner);
    else this.openRound();
  }

  endMatch(winner) {
    const { match, wins } = this;
    for (const seat of this.seats) {
      seat.ready = false;
      seat.wins += seat.id === winner ? 1 : 0;
      seat.points += wins[seat.id];
    }
    const standings = this.seats
      .toSorted((a, b) => wins[b.id] - wins[a.id])
      .map(({ id, name, label }, index) => ({ player: id, name, label, rank: index + 1, score: wins[id] }));
    this.match = null;
    this.played += 1;
    this.tell("match_over", { match, winner, reason: "finished", standings });
    this.showRoom();
  }

  showRoom() {
    this.tell("room", {
      code: this.code,
      game: "rps",
      rules: SETTINGS.name,
      phase: this.match ? "playing" : "lobby",
      host: this.seats[0].id,
      players: this.seats,
      watchers: [],
      match: this.match,
      state: [],
      settings: SETTINGS,
      start: "ready",
      listed: false,
      played: this.played,
    });
  }
}
