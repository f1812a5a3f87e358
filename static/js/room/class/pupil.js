// A pupil picks their name from the class list.
import { button, h, keyedList, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import assets from "./assets.js";
import { dialog } from "./dialog.js";

/** @import {LiveContext, Room, View} from "../../types.js" */
/** @import {Pupil} from "./types.js" */

/** @param {LiveContext} context @returns {View} */
function view({ session, signal }) {
  const names = h("div", "picks");
  const box = dialog(
    t("class.who"),
    "picker",
    names,
    button(t("class.guest"), () => box.el.close(), "small quiet"),
  );
  const name = h("bdi");
  const change = button("", () => (own ? session.ask({ type: "pick" }) : box.open()), "small");
  const line = h("div", "row pupil", name, change);
  /** @type {Pupil | undefined} */
  let own;
  let wanted = false;

  const update = keyedList(
    names,
    (/** @type {Pupil} */ pupil) => pupil.id,
    ({ id }) => {
      const el = button("", () => session.ask({ type: "pick", pupil: id }));
      return {
        el,
        update(pupil) {
          setText(el, pupil.name);
          el.disabled = Boolean(pupil.player);
        },
      };
    },
  );

  /** @param {Room} room */
  function draw({ roster = [], players, match }) {
    own = roster.find(({ player }) => player === session.me);
    const free = roster.length > 0 && !match && players.some(({ id }) => id === session.me);
    update(roster);
    line.hidden = !free;
    setText(name, own?.name ?? "");
    setText(change, t(own ? "class.not_me" : "class.pick"));
    document.body.classList.toggle("picked", Boolean(own));
    // Who has closed the box is asked again only after the next match.
    const asked = wanted;
    wanted = free && !own;
    if (!wanted) box.el.close();
    // The room may not be on the page yet.
    else if (!asked) requestAnimationFrame(() => wanted && box.open());
  }
  // "Not me" leaves a player nameless, and a guest needs their own name back.
  box.el.addEventListener("close", () => {
    const nameless = session.room?.players.some(({ id, name }) => id === session.me && name !== session.name);
    if (wanted && nameless) session.ask({ type: "rename", name: session.name });
  });
  signal.addEventListener("abort", () => document.body.classList.remove("picked"));

  return {
    el: h("div", {}, line, box.el),
    handle(message) {
      box.handle(message);
      if (message.type === "room") draw(message);
    },
  };
}

export default { view, uses: [assets] };
