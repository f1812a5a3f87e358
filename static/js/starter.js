import { button, h, setText } from "./dom.js";
import { t } from "./i18n.js";

/** @import {Game, LiveContext, Room} from "./types.js" */

/**
 * The button that leads to the next match, and a line that says what the match is waiting for.
 * @param {LiveContext} context
 * @param {Game} game
 * @param {boolean} again Whether a match has just ended.
 */
export function starter({ session, me, room }, game, again) {
  const { playAlone } = game;
  let act = () => {};
  const main = button("", () => act(), "primary large");
  main.id = "start";
  const status = h("p", { class: "muted", id: "start-status" });

  /** @param {Room} room @returns {[string, () => void] | undefined} */
  function choose(room) {
    const seat = room.players.find(({ id }) => id === me);
    if (room.start === "host") {
      if (room.host === me) return ["starter.host", () => session.send({ type: "start" })];
    } else if (seat?.ready) return ["starter.withdraw", () => session.send({ type: "ready", ready: false })];
    else if (seat && playAlone && room.players.length === 1) {
      return [again && game.seats > 2 ? "starter.again" : "starter.alone", () => playAlone(session, room)];
    } else if (seat) {
      const onlyBots = room.players.length > 1 && room.players.every((other) => other === seat || other.bot);
      return [
        again ? "starter.again" : onlyBots ? "starter.now" : "starter.ready",
        () => session.send({ type: "ready" }),
      ];
    }
    return undefined;
  }

  /** @param {Room} room */
  function update(room) {
    const choice = choose(room);
    const people = room.players.filter((seat) => seat.connected && !seat.bot);
    main.hidden = !choice;
    main.disabled = people.length === 0;
    main.classList.toggle("primary", choice?.[0] !== "starter.withdraw");
    if (choice) {
      setText(main, t(choice[0]));
      act = choice[1];
    }
    const ready = people.filter((seat) => seat.ready).length;
    if (people.length === 0) setText(status, t("starter.nobody"));
    else if (room.start === "host") setText(status, room.host === me ? "" : t("starter.by_host"));
    else setText(status, people.length > 1 || !choice ? t("starter.count", { ready, count: people.length }) : "");
  }
  update(room);
  return { main, status, update };
}
