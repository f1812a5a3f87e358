// All that a teacher does besides starting matches, behind one button of the room's bar.
import { button, fill, h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { hosts } from "../../net/seats.js";
import { dialog } from "../../ui/notices.js";
import { keyView } from "./key.js";
import { listView } from "./list.js";
import { peopleView } from "./people.js";
import { progressView } from "./progress.js";

/** @import {LiveContext, View} from "../../types.js" */

const PAGES = Object.entries({ people: peopleView, list: listView, progress: progressView, key: keyView });

/** @param {LiveContext} context @returns {View} */
export function teacherView(context) {
  let { room } = context;
  /** @type {View | undefined} */
  let page;
  /** A half-made list outlasts a look at another page. The private link never does. @type {View | undefined} */
  let list;
  const place = h("div");
  const tabs = PAGES.map(([name], index) => button(t(`class.${name}`), () => show(index), `small tab-${name}`));
  const tabRow = h("div", "row", ...tabs);
  const box = dialog(t("class.title"), "teacher", tabRow, place);
  const open = button(
    "",
    () => {
      show(room.keep && !room.roster && room.players.length === 0 ? 1 : 0);
      box.open();
    },
    "small mint open-class",
  );

  /** @param {number} index */
  function show(index) {
    const [name, create] = PAGES[index];
    page = (name === "list" && list) || create({ ...context, room });
    if (name === "list") list = page;
    for (const tab of tabs) tab.toggleAttribute("aria-current", false);
    tabs[index].setAttribute("aria-current", "true");
    fill(place, page.el);
    page.handle?.({ ...room, at: 0 });
  }
  box.el.addEventListener("close", () => {
    if (box.el.open) return;
    page = undefined;
    fill(place);
  });

  return {
    el: h("div", {}, open, box.el),
    handle(message) {
      if (message.type === "room") {
        const { roster, players, match } = message;
        const starts = match !== room.match && match && players.some(({ id }) => id === context.session.me);
        room = message;
        if (starts || !hosts(room, context.session.me)) box.el.close();
        tabRow.hidden = !room.keep;
        const here = roster?.filter(({ player }) => player).length ?? 0;
        setText(open, roster ? t("class.here", { here, count: roster.length }) : t("class.title"));
      }
      box.handle(message);
      return page?.handle?.(message);
    },
  };
}
