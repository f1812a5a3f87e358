// The least that a game needs in the browser. The server puts this folder at js/games/tiny/.
import { button, fill, h, heading } from "../../lib/dom.js";
import { nameOf, t } from "../../lib/i18n.js";

function match({ room, me, session }) {
  const taps = new Map();
  const scores = h("ul");
  const tap = () => session.send({ type: "tap", n: (taps.get(me) ?? 0) + 1, match: room.match });
  const playing = session && room.players.some(({ id }) => id === me);
  const draw = () =>
    fill(scores, ...room.players.map((seat) => h("li", {}, `${nameOf(seat)}: ${taps.get(seat.id) ?? 0}`)));
  draw();
  return {
    el: h("div", "tiny card stack", session && heading(t("game.tiny")), scores, playing && button(t("tiny.tap"), tap)),
    handle(message) {
      if (message.type === "room") for (const seat of message.state) taps.set(seat.player, seat.taps);
      else if (message.type === "tapped") taps.set(message.player, message.taps);
      draw();
    },
  };
}

export default { seats: 2, match };
