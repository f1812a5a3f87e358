import { button, fill, h, heading, Slot, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { play } from "../../lib/sound.js";
import { announce } from "../../ui/notices.js";
import { everyFrame } from "../../ui/timer.js";
import { rpsView } from "../rps/match.js";
import { bracketView } from "./bracket.js";
import { pathView } from "./path.js";
import { finalOf, isOn, labelIn, pathOf, stageName } from "./stages.js";

/** @import {Message as DuelMessage, View as DuelView} from "../rps/types.js" */
/** @import {Bracket, Context, DuelNews, Pairing, View} from "./types.js" */

// A decided duel stays on show this long, so that its last round is seen.
const LINGER_MS = 2500;

/** A knockout, live or replayed. @param {Context} context @returns {View} */
export function knockoutView(context) {
  const { now, session, signal } = context;
  // A replay's `me` is whoever won, and marking them would give the ending away.
  const me = session ? context.me : "";
  let { room } = context;
  const [title, status, path, tree] = [session ? heading() : h("h2"), h("p", "status grow"), h("div"), h("div")];
  const back = button(t("knockout.back"), () => follow(undefined), "small");
  const arena = new Slot(h("div", "arena"), signal);
  const el = h("div", "knockout", h("div", "row headline", title, status, back), arena.el, path, tree);
  /** @type {Bracket | undefined} */
  let bracket;
  /** @type {ReturnType<typeof bracketView> | undefined} */
  let drawn;
  /** What is known of each duel. @type {Map<number, DuelNews & {at: number}>} */
  const known = new Map();
  /** @type {number | undefined} */
  let followed;
  /** @type {Pairing | undefined} */
  let shown;
  let [bracketAt, lingerUntil, revealed] = [0, 0, 0];

  const ownPairing = () => bracket && pathOf(bracket, me).at(-1);
  const toArena = (/** @type {DuelMessage} */ message) =>
    /** @type {DuelView | undefined} */ (arena.view)?.handle?.(message);

  /** The room as the view of one duel wants it. @param {Pairing} pairing */
  function roomOf({ duel, players }) {
    const seats = players.map((player) => {
      const [id, label] = [player ?? "", bracket?.labels[player ?? ""] ?? ""];
      const gone = { id, label, name: label, ready: false, connected: false, wins: 0, points: 0 };
      return room.players.find((seat) => seat.id === id) ?? gone;
    });
    return { ...room, players: seats, state: known.get(duel)?.rounds ?? [] };
  }

  /** @param {number | undefined} duel */
  function follow(duel) {
    [followed, lingerUntil] = [duel, 0];
    choose();
    scrollTo(0, 0);
    (back.hidden ? title : back).focus({ preventScroll: true });
  }

  /** One's own duel comes first, then the one that was picked, then the final. */
  function choose() {
    if (!bracket || now() < lingerUntil) return;
    lingerUntil = 0;
    const [own, final] = [ownPairing(), finalOf(bracket)];
    const wanted = [own, bracket.duels[followed ?? -1], final].find((pairing) => pairing && isOn(pairing));
    back.hidden = !wanted || wanted === own || wanted === final;
    el.classList.toggle("duelling", Boolean(wanted && wanted === own));
    arena.el.hidden = !wanted;
    if (wanted?.duel !== shown?.duel) show(wanted, bracket);
    // Duels do not wait for the rest of their stage, so the earliest one open may be behind the player's own.
    const stillIn = own && !own.outcome ? own : undefined;
    const { stage } = wanted ?? stillIn ?? bracket.duels.find(({ outcome }) => !outcome) ?? final;
    setText(title, `${t("game.knockout")} · ${stageName(bracket, stage)}`);
  }

  /** @param {Pairing | undefined} pairing @param {Bracket} bracket */
  function show(pairing, bracket) {
    shown = pairing;
    if (!pairing) return arena.show(() => ({ el: h("div") }));
    const within = { firstRound: pairing.first_round, title: stageName(bracket, pairing.stage) };
    arena.show((signal) => rpsView({ ...context, me, room: roomOf(pairing), signal }, within));
    const news = known.get(pairing.duel);
    revealed = news?.rounds.at(-1)?.round ?? 0;
    toArena({ ...roomOf(pairing), at: now() });
    if (news?.open) toArena({ ...news.open, at: news.at });
    if (pairing.players.includes(me)) {
      followed = undefined;
      scrollTo(0, 0);
    }
  }

  /** @param {Bracket} next @param {number} at */
  function takeBracket(next, at) {
    const before = ownPairing();
    [bracket, bracketAt] = [{ ...next, duels: next.duels.map((pairing) => ({ ...pairing })) }, at];
    if (!drawn) {
      drawn = bracketView(bracket, me, follow);
      fill(tree, drawn.el);
    }
    drawn.update(bracket);
    fill(path, pathView(bracket, me));
    if (shown && bracket.duels[shown.duel].outcome) lingerUntil ||= at + LINGER_MS;
    const own = ownPairing();
    if (own && (own.duel !== before?.duel || own.outcome !== before.outcome || isOn(own) !== isOn(before))) {
      announce(statusText());
      if (isOn(own)) play("tick");
    }
    choose();
  }

  /** @param {DuelNews} news @param {number} at */
  function takeNews(news, at) {
    if (!bracket) return;
    const earlier = known.get(news.duel)?.rounds ?? [];
    const rounds = [...earlier.filter(({ round }) => round < (news.rounds[0]?.round ?? Infinity)), ...news.rounds];
    known.set(news.duel, { ...news, rounds, at });
    const pairing = Object.assign(bracket.duels[news.duel], { wins: news.wins, ms_left: undefined });
    drawn?.updateOne(bracket, pairing);
    if (news.duel !== shown?.duel) return;
    for (const round of rounds.filter(({ round }) => round > revealed)) {
      revealed = round.round;
      toArena({ ...round, type: "round_over", wins: news.wins, at });
    }
    if (news.open) toArena({ ...news.open, at });
  }

  /** @param {DuelMessage & {type: "round" | "thrown" | "round_over"}} message */
  function takeOwn(message) {
    if (message.type === "round_over") revealed = message.round;
    const own = ownPairing();
    if (bracket && own && message.type !== "thrown") {
      drawn?.updateOne(bracket, Object.assign(own, { wins: message.wins, ms_left: undefined }));
      lingerUntil = 0;
      choose();
    }
    toArena(message);
  }

  function statusText() {
    if (!bracket) return "";
    const own = ownPairing();
    const next = own && isOn(own) ? own : shown && bracket.duels[shown.duel];
    if (next?.ms_left !== undefined) {
      const count = Math.max(1, Math.ceil((bracketAt + next.ms_left - now()) / 1000));
      const name = labelIn(
        bracket,
        next.players.find((player) => player !== me),
      );
      return t(next === own ? "knockout.yours_in" : "knockout.starts_in", { count, name });
    }
    if (next?.winner && next.winner !== me) return t("knockout.goes_on", { name: labelIn(bracket, next.winner) });
    if (own && isOn(own)) return "";
    if (own && !own.outcome && !bracket.quitters.includes(me)) return t("knockout.through");
    return shown ? "" : t(own ? "knockout.out" : "knockout.pick");
  }

  everyFrame(signal, () => {
    if (lingerUntil) choose();
    setText(status, statusText());
  });
  setText(title, t("game.knockout"));
  back.hidden = arena.el.hidden = true;

  return {
    el,
    handle(message) {
      if (message.type === "bracket") takeBracket(message, message.at);
      else if (message.type === "duels") for (const news of message.duels) takeNews(news, message.at);
      else if (message.type === "round" || message.type === "thrown" || message.type === "round_over") takeOwn(message);
      else if (message.type === "room") {
        room = message;
        if (shown) toArena({ ...roomOf(shown), state: [], at: message.at });
      } else toArena(message);
    },
  };
}
