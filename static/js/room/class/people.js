// Who is in the room, for its host: mending a pick, removing and letting back, the lock, and a new host.

import { button, fill, h, keyedList, select, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { changesControls } from "../../net/commands.js";
import { readmit, removedFrom, removeMember } from "../roster.js";
import { guarded } from "./guarded.js";

/** @import {LiveContext, Room, View} from "../../types.js" */
/** @typedef {{id: string, label: string, connected?: boolean, bot?: string}} Member */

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

  const update = keyedList(
    present,
    (/** @type {Member} */ member) => member.id,
    ({ id }) => {
      const [name, state] = [h("bdi", "grow"), h("small", "muted")];
      const pick = select([], (pupil) => session.request({ type: "pick", player: id, pupil: pupil || undefined }));
      const out = button(t("class.remove"), () => removeMember(session, id), "small");
      return {
        el: h("li", {}, name, state, pick, out),
        update({ label, connected }) {
          const { roster = [] } = room;
          setText(name, label);
          setText(state, connected ? "" : t(connected === undefined ? "seat.watching" : "seat.away"));
          offer(pick, [["", t("class.nobody")], ...roster.map((pupil) => [pupil.id, pupil.name])]);
          const chosen = session
            .pending("pick")
            .filter(({ player }) => player === id)
            .at(-1);
          pick.value = String((chosen ? chosen.pupil : roster.find(({ player }) => player === id)?.id) ?? "");
          pick.hidden = roster.length === 0 || connected === undefined;
          pick.setAttribute("aria-label", t("class.really", { name: label }));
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
    const others = everyone.filter(({ id, bot }) => id !== session.me && !bot);
    const absent = (room.roster ?? []).filter(({ player }) => !player).map(({ name }) => name);
    lock.checked = Boolean(session.chosen.locked ?? room.locked);
    update(others);
    updateRemoved(removedFrom(room.code).filter(({ id }) => !others.some((member) => member.id === id)));
    setText(advice, others.length === 0 ? t("starter.nobody") : room.roster ? t("class.mend") : "");
    setText(missing, absent.length > 0 ? t("class.missing", { names: absent.join(t("class.comma")) }) : "");
    offer(
      heir,
      others.map(({ id, label }) => [id, label]),
    );
    succession.hidden = others.length === 0;
  }

  return {
    el: h("div", "stack", h("label", "check", lock, t("class.lock")), advice, present, removed, missing, succession),
    handle(message) {
      if (changesControls(message)) draw(message.type === "room" ? message : room);
    },
  };
}
