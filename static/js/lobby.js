import { forgetRules, ruleSets } from "./api.js";
import { button, fill, form, h, heading, keyedList, labelled, Slot, select, setText } from "./dom.js";
import { loadPart } from "./games.js";
import { gameName, nameOf, rulesName, t } from "./i18n.js";
import { invitePanel } from "./invite.js";
import { announce } from "./notices.js";
import { starter } from "./starter.js";

/** @import {Game, LiveContext, Seat, Session, View} from "./types.js" */
/** @typedef {Partial<Seat> & {id: string, label: string}} Member */

// Beyond this many, players are shown as small tiles and arrivals are not read aloud.
const CROWD = 8;

/** @param {LiveContext} context @param {Game} game @returns {View} */
export function lobbyView(context, game) {
  const { session, me, signal } = context;
  let { room } = context;
  const start = starter(context, game, false);
  const invite = invitePanel(room.code);
  const inviteButton = button(t("lobby.invite"), invite.copy, "large mint");
  const people = roster(context, game);
  const name = nameForm(session);
  const host = hostPanel(context, game);
  const guide = new Slot(h("section", { class: "card guide", hidden: !game.guide }), signal);
  let described = "";

  // A host has come to invite. A guest needs their name and the guide first, not below a hundred classmates.
  const hosting = room.host === me;
  if (hosting) people.el.append(name);
  const columns = hosting
    ? [
        [invite.el, people.el],
        [guide.el, host.el],
      ]
    : [
        [h("section", "card", name), guide.el],
        [people.el, invite.el, host.el],
      ];

  const el = h(
    "div",
    "lobby",
    h(
      "div",
      "lobby-head",
      h("div", "grow", heading(gameName(room.game)), start.status),
      h("div", "row", inviteButton, start.main),
    ),
    h("div", "columns", ...columns.map((cards) => h("div", "stack", ...cards))),
  );

  return {
    el,
    handle(message) {
      if (message.type === "room") {
        const known = new Set(room.players.map(({ id }) => id));
        room = message;
        for (const seat of room.players.length > CROWD ? [] : room.players) {
          if (!known.has(seat.id)) announce(t("lobby.joined", { name: nameOf(seat) }));
        }
        const seated = room.players.some(({ id }) => id === me);
        el.classList.toggle("projector", hosting && room.host === me && !seated);
        inviteButton.hidden = room.players.length >= game.seats;
        start.update(room);
        const subject = JSON.stringify([room.settings, seated]);
        const describe = subject !== described && game.guide;
        if (describe) guide.show((signal) => describe({ ...context, session, room, signal }));
        described = subject;
      }
      people.handle?.(message);
      return host.handle?.(message);
    },
  };
}

/** @param {Session} session */
function nameForm(session) {
  const name = h("input", { id: "name", value: session.name, required: true, autocomplete: "nickname" });
  const rename = () => session.send({ type: "rename", name: name.value.trim() });
  return form("row", rename, labelled(t("name"), name), h("button", "key", t("lobby.rename")));
}

/** @param {LiveContext} context @param {Game} game @returns {View} */
function roster({ session, me, room }, game) {
  const title = h("h2");
  const list = h("ul", "roster");
  const seated = () => room.players.some(({ id }) => id === me);
  const role = button("", () => session.send({ type: "join", code: room.code, watch: seated() }), "small");

  const update = keyedList(
    list,
    (/** @type {Member} */ member) => member.id,
    ({ id }) => {
      const [label, tags, state] = [h("bdi"), h("small", "muted"), h("span", "state")];
      const remove = h("button", { class: "remove", onclick: () => session.send({ type: "remove", player: id }) }, "×");
      const el = h("li", id === me ? "me" : "", h("span", "who", label, tags), state, remove);
      return {
        el,
        update(member) {
          const { wins = 0, points = 0, connected, ready } = member;
          const tally = room.played > 0 && connected !== undefined && t("lobby.tally", { count: wins, points });
          setText(label, nameOf(member));
          setText(tags, [id === me && t("you"), id === room.host && t("host"), tally].filter(Boolean).join(" · "));
          const kind = connected === undefined ? "watching" : !connected ? "away" : ready ? "ready" : "here";
          el.dataset.state = kind;
          setText(state, kind === "here" ? "" : t(`seat.${kind}`));
          remove.hidden = room.host !== me || id === me || Boolean(member.bot);
          remove.setAttribute("aria-label", t("lobby.remove", { name: member.label }));
        },
      };
    },
  );

  return {
    el: h("section", "card people", h("div", "row spread", title, role), list),
    handle(message) {
      if (message.type === "renamed") announce(t("lobby.renamed", { name: message.name }));
      if (message.type !== "room") return;
      room = message;
      setText(title, t("players", { count: room.players.length }));
      setText(role, t(seated() ? "lobby.watch" : "lobby.sit"));
      role.hidden = !seated() && room.players.length >= game.seats;
      list.classList.toggle("crowd", room.players.length + room.watchers.length > CROWD);
      update([...[...room.players].sort((a, b) => b.wins - a.wins || b.points - a.points), ...room.watchers]);
    },
  };
}

/** @param {LiveContext} context @param {Game} game @returns {View} */
function hostPanel(context, game) {
  const { session, me } = context;
  let { room } = context;
  /** @type {string[]} */
  let offered = [];
  const rules = select([], (name) => session.send({ type: "configure", rules: name }));
  const listed = h("input", { type: "checkbox" });
  listed.addEventListener("change", () => session.send({ type: "configure", listed: listed.checked }));
  const download = button(t("host.download"), () => session.send({ type: "export" }));
  const rulesField = labelled(t("rules"), rules);
  /** @type {View | undefined} */
  let options;
  /** @type {Promise<void> | undefined} */
  let optionsLoaded;
  const el = h(
    "section",
    "card host",
    h("h2", {}, t("host.title")),
    rulesField,
    h("label", "check", listed, t("host.listed")),
    download,
  );

  // Only a host needs them, and most who open an invite never become one.
  async function loadOptions() {
    if (!game.options) return;
    options = (await loadPart(room.game, game.options)).view({ ...context, room });
    options.handle?.({ ...room, at: 0 });
    rulesField.after(options.el);
  }

  function draw() {
    const names = [...new Set([...offered, room.rules])];
    if (names.join() !== [...rules.options].map(({ value }) => value).join()) {
      fill(rules, ...names.map((name) => h("option", { value: name }, rulesName(name))));
    }
    el.hidden = room.host !== me;
    rules.value = room.rules;
    listed.checked = room.listed;
    download.hidden = room.played === 0;
  }
  // Without the list, the room's own rules are the only choice.
  ruleSets(room.game).then((sets) => {
    offered = sets.map(({ name }) => name);
    draw();
  }, forgetRules);

  return {
    el,
    handle(message) {
      if (message.type === "room") room = message;
      // After a refusal the controls go back to what is true.
      if (message.type === "room" || message.type === "error") draw();
      options?.handle?.(message);
      if (room.host === me) optionsLoaded ??= loadOptions();
      return optionsLoaded;
    },
  };
}
