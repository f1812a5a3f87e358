// Who is in the room, for its host: correcting a pick, removing and letting back, the lock, and a new host.

import { button, fill, h, keyedList, select, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { changesControls } from "../../net/commands.js";
import { hosts, isClass } from "../../net/seats.js";
import { readmit, removedFrom, removeMember } from "../roster.js";
import { guarded } from "./guarded.js";
import { allResults } from "./paging.js";

/** @import {LiveContext, Room, View} from "../../types.js" */
/** @typedef {{id: string, label: string, connected?: boolean, bot?: string, pupil?: string}} Member */

/** Leaves an unchanged menu alone, since it may be open. @param {HTMLSelectElement} menu @param {string[][]} choices */
function offer(menu, choices) {
  if (String([...menu.options].map(({ value, textContent }) => [value, textContent])) === String(choices)) return;
  const { value } = menu;
  fill(menu, ...choices.map(([id, label]) => h("option", { value: id, selected: id === value }, label)));
}

/** @param {LiveContext} context @returns {View} */
export function peopleView({ session, room }) {
  const lock = h("input", { type: "checkbox" });
  lock.addEventListener("change", () => session.request({ type: "configure", locked: lock.checked }));
  const [present, removed, missing] = [h("ul", "entries present"), h("ul", "entries removed"), h("p", "missing")];
  const advice = h("p", "muted");
  const heir = select([]);
  heir.setAttribute("aria-label", t("class.heir"));
  const passOn = () => session.request({ type: "hand_over", player: heir.value });
  const succession = h(
    "details",
    {},
    h("summary", {}, t("class.succession")),
    h("div", "row", heir, ...guarded(t("class.make_host"), t("class.make_host_question"), passOn)),
  );

  /** The menu that corrects a member's pick. It asks first if there are results that could move. @param {string} player */
  function pickView(player) {
    const question = h("div", { class: "row note move-results", role: "alert", hidden: true });
    const menu = select([], choose);
    /** The teacher's choice, until it is answered or given up. @type {{pupil: string} | undefined} */
    let choice;
    let current = "";

    /** @param {string} pupil */
    async function choose(pupil) {
      const own = { pupil };
      choice = own;
      question.hidden = true;
      const results = pupil === current ? [] : await allResults(session, { player });
      if (choice !== own) return;
      if (!results) return end();
      const count = results.length;
      if (count === 0) return send(pupil, true);
      fill(
        question,
        t("class.move_question", { count }),
        button(t("class.move"), () => send(pupil, true), "small primary"),
        button(t("class.keep"), () => send(pupil, false), "small"),
        button(t("cancel"), end, "small"),
      );
      question.hidden = false;
    }

    /** @param {string} pupil @param {boolean} withResults */
    async function send(pupil, withResults) {
      const sent = choice;
      closeQuestion();
      await session.request({ type: "pick", player, pupil: pupil || undefined, with_results: withResults });
      if (choice === sent) end();
    }

    function closeQuestion() {
      if (question.contains(document.activeElement)) menu.focus();
      question.hidden = true;
    }

    function end() {
      choice = undefined;
      closeQuestion();
      menu.value = current;
    }

    return {
      menu,
      question,
      /** @param {Member} member */
      update({ label, connected, pupil = "" }) {
        const { roster = [] } = room;
        current = pupil;
        offer(menu, [["", t("class.nobody")], ...roster.map(({ id, label }) => [id, label])]);
        menu.value = choice?.pupil ?? current;
        menu.hidden = roster.length === 0 || connected === undefined;
        menu.setAttribute("aria-label", t("class.really", { name: label }));
      },
    };
  }

  const update = keyedList(
    present,
    (/** @type {Member} */ member) => member.id,
    ({ id }) => {
      const [name, state] = [h("bdi", "grow"), h("small", "muted")];
      const pick = pickView(id);
      const out = button(t("class.remove"), () => removeMember(session, id), "small");
      return {
        el: h("li", {}, name, state, pick.menu, out, pick.question),
        update(member) {
          const { label, connected } = member;
          setText(name, label);
          setText(state, connected ? "" : t(connected === undefined ? "seat.watching" : "seat.away"));
          pick.update(member);
          out.setAttribute("aria-label", t("lobby.remove", { name: label }));
        },
      };
    },
  );
  const updateRemoved = keyedList(
    removed,
    (/** @type {import("../roster.js").Removed} */ it) => it.id,
    (it) => {
      const undo = async () => {
        await readmit(session, it);
        draw(room);
      };
      const said = h("span", "grow", t("class.removed", { name: it.label }));
      return { el: h("li", {}, said, button(t("class.undo"), undo, "small mint")), update() {} };
    },
  );

  /** @param {Room} next */
  function draw(next) {
    room = next;
    /** @type {Member[]} */
    const everyone = [...room.players, ...room.watchers];
    const others = everyone.filter(({ id, bot }) => !hosts(room, id) && !bot);
    const absent = (room.roster ?? []).filter(({ player }) => !player).map(({ label }) => label);
    lock.checked = Boolean(session.chosen.locked ?? room.locked);
    update(others);
    updateRemoved(removedFrom(room).filter(({ id }) => !others.some((member) => member.id === id)));
    setText(advice, others.length === 0 ? t("starter.nobody") : room.roster?.length ? t("class.correct") : "");
    setText(missing, absent.length > 0 ? t("class.missing", { names: absent.join(t("list.separator")) }) : "");
    offer(
      heir,
      others.map(({ id, label }) => [id, label]),
    );
    // A class is given to a colleague by its key.
    succession.hidden = others.length === 0 || isClass(room);
  }

  return {
    el: h("div", "stack", h("label", "check", lock, t("class.lock")), advice, present, removed, missing, succession),
    handle(message) {
      if (changesControls(message)) draw(message.type === "room" ? message : room);
    },
  };
}
