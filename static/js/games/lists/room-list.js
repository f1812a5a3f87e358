// The list that a room has, shown where it is not the one in the host's field.
import { fill, h, row, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { sizeOf } from "../../ui/lists/given.js";
import { formatted } from "../../ui/lists/reading.js";
import { passage, scrolling } from "../../ui/lists/table.js";

/** @import {Kind, List} from "../../ui/lists/types.js" */

/** @param {List} list */
function entries({ words = [], hints = [] }) {
  const heads = [t("lists.role.words"), ...(hints.some(Boolean) ? [t("lists.role.meaning")] : [])];
  const rows = words.map((word, index) =>
    row([word, hints[index]].slice(0, heads.length).map((cell) => h("bdi", { translate: "no" }, cell))),
  );
  const head = h("tr", {}, ...heads.map((text) => h("th", { scope: "col" }, text)));
  return h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows));
}

/** @param {Kind} kind */
export function roomListView(kind) {
  const [title, box] = [h("summary"), scrolling()];
  const el = h("details", { class: "room-list", hidden: true }, title, box, h("p", "muted", t("picker.replace")));
  /** @type {unknown[]} */
  let shown = [];
  return {
    el,
    /** @param {List | undefined} list @param {boolean} isAlone Beside another list it is folded, so that there is one table. */
    show(list, isAlone) {
      el.hidden = !list;
      if (!list || (list === shown[0] && isAlone === shown[1])) return;
      shown = [list, isAlone];
      el.open = isAlone;
      const count = sizeOf(list);
      const name = list.name && kind === "words" ? t("picker.named", { name: list.name }) : "";
      setText(title, t(`picker.room_has.${kind}`, { name, count, number: formatted(count) }));
      fill(box, list.text ? passage(list.text) : entries(list));
    },
  };
}
