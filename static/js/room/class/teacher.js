// All that a teacher, or a host who starts the matches, does besides starting them. It is in the room's bar.
import { teachLink } from "../../lib/api.js";
import { button, h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { hosts, isClass } from "../../net/seats.js";
import { confirmed, dialog } from "../../ui/notices.js";
import { listView } from "./list.js";
import { peopleView } from "./people.js";
import { tabsView } from "./tabs.js";
import { workBox } from "./work.js";

/** @import {LiveContext, Room, View} from "../../types.js" */

/** Those who came to this lesson and play under a name of their own. @param {Room} room */
const unlisted = ({ players, absent = [], teachers = [] }) =>
  [...players, ...absent].filter(
    ({ id, bot, pupil, name }) => !bot && !pupil && name !== "?" && !teachers.includes(id),
  );

/** @param {LiveContext} context @returns {View} */
export function teacherView(context) {
  const { session } = context;
  let { room } = context;
  const people = peopleView(context);
  const work = workBox(context);
  const grow = button("", () => session.request({ type: "roster", add_members: true }), "mint grow-list");
  const list = listView((edit) => session.request({ type: "roster", ...edit }), grow);
  const tabs = tabsView([
    ["people", t("class.people"), people.el],
    ["list", t("class.list"), list.el],
  ]);
  tabs.row.append(h("a", { class: "key small quiet", href: teachLink(room.code) }, t("class.to_page")));
  const box = dialog(t(isClass(room) ? "class.title" : "class.people"), "teacher", tabs.row, tabs.el);
  const open = button(
    "",
    () => {
      tabs.show(room.roster?.length === 0 ? "list" : "people");
      box.open();
    },
    "small mint open-class",
  );
  async function endLesson() {
    if (await confirmed("class.end_question", "class.end")) session.request({ type: "end_lesson" });
  }
  const end = button(t("class.end"), endLesson, "small end-lesson");

  /** @param {Room} next */
  function draw(next) {
    const { roster = [], players, match } = next;
    const starts = match !== room.match && match && players.some(({ id }) => id === session.me);
    room = next;
    if (starts || !hosts(room, session.me)) box.el.close();
    tabs.row.hidden = !isClass(room);
    end.hidden = !isClass(room) || Boolean(match);
    const here = players.filter(({ pupil, connected }) => pupil && connected).length;
    const title = t(isClass(room) ? "class.title" : "class.people");
    setText(open, roster.length > 0 ? t("class.here", { here, count: roster.length }) : title);
    grow.hidden = unlisted(room).length === 0;
    setText(grow, t("class.grow", { count: unlisted(room).length }));
    list.update(roster);
  }

  return {
    el: h("div", "row teacher-keys", work.el, open, end, box.el),
    handle(message) {
      if (message.type === "room") draw(message);
      box.handle(message);
      people.handle?.(message);
      work.handle?.(message);
    },
  };
}
