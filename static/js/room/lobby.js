import { loadPart } from "../games/catalog.js";
import { PAGE } from "../lib/assets.js";
import { button, fill, h, heading, Slot, setText } from "../lib/dom.js";
import { gameName, t, tOr } from "../lib/i18n.js";
import { hosts } from "../net/seats.js";
import { nameField } from "./name.js";
import { panelsView } from "./panels.js";
import { rosterView } from "./roster.js";
import { starter } from "./starter.js";

/** @import {Game, LiveContext, OptionsView, Room, View} from "../types.js" */

/** @param {LiveContext} context @param {Game} game @returns {View} */
export function lobbyView(context, game) {
  const { session, me, signal } = context;
  let { room } = context;
  /** @type {OptionsView | undefined} */
  let choices;
  /** @type {Promise<unknown> | undefined} */
  let choicesLoaded;
  const start = starter(context, game, { settled: () => Promise.all([name.settled(), choices?.settled?.()]) });
  const name = nameField(session, (reason) => start.hold("name", reason), signal);
  // A guest has the link already, and so sees it only on request.
  const invite = h("div", {}, !hosts(room, me) && button(t("lobby.invite"), showInvite, "small quiet show-invite"));
  const people = rosterView(context, game);
  const [host, seating] = [h("section", { class: "host", "aria-label": t("host.title") }), h("div", "seating")];
  const guide = new Slot(h("section", { class: "guide", hidden: !game.guide }), signal);
  const notice = h("p", { class: "note notice", role: "status" });
  const panels = panelsView(context, "lobby");
  let described = "";

  // A host has come to invite and choose. A guest needs their name and the guide first, not below a hundred classmates.
  const hosting = hosts(room, me);
  const columns = hosting
    ? [
        [invite, host, name.el],
        [people.el, guide.el],
      ]
    : [
        [name.el, guide.el],
        [people.el, host, invite],
      ];
  people.el.append(seating);
  const el = h(
    "div",
    "lobby",
    h("div", "lobby-head", heading(gameName(room.game)), start.status, start.buttons),
    notice,
    h("div", "card lobby-body", ...columns.map((parts) => h("div", "stack", ...parts))),
    panels.el,
  );

  async function showInvite() {
    const { view } = await loadPart(PAGE, () => import("../ui/invite.js"));
    // A room that was opened to play alone must last too, once someone is invited to it.
    const keep = () => !room.keep && hosts(room, me) && session.ask({ type: "configure", keep: true });
    fill(invite, view(room.code, keep));
  }

  // Only a host needs them, and most who open an invite never become one.
  async function showChoices() {
    const { loadChoices } = await import("./choices.js");
    choices = await loadChoices({ ...context, room, hold: (reason) => start.hold("options", reason) }, game);
    choices.handle?.({ ...room, at: 0 });
    fill(host, choices.el);
    fill(seating, choices.roster);
  }

  /** @param {Room} next */
  function update(next) {
    const dismissed = room.players.find(({ id, bot }) => bot && !next.players.some((seat) => seat.id === id));
    if (dismissed) setText(notice, tOr(`dismissed.${dismissed.bot}`, "", { name: dismissed.name }));
    room = next;
    const seated = room.players.some(({ id }) => id === me);
    el.classList.toggle("projector", hosting && hosts(room, me) && !seated);
    host.hidden = seating.hidden = !hosts(room, me);
    invite.hidden = Boolean(room.strangers);
    if (host.hidden) start.hold("options", "");
    else choicesLoaded ??= Promise.all([showInvite(), showChoices()]);
    start.update(room);
    const subject = JSON.stringify([room.settings, seated]);
    const describe = subject !== described && game.guide;
    if (describe) guide.show((signal) => describe({ ...context, room, signal }));
    described = subject;
  }

  return {
    el,
    handle(message) {
      choices?.handle?.(message);
      if (message.type === "room") update(message);
      name.handle(message);
      people.handle?.(message);
      return Promise.all([choicesLoaded, panels.handle(message)]);
    },
  };
}
