// A list's table, in which the host ticks rows and chooses columns.
import { fill, h, select } from "../../lib/dom.js";
import { t, tOr } from "../../lib/i18n.js";
import { giveRole, nameColumns, shownRows, tickRow, toggleNameColumn, usedColumns } from "./choices.js";
import { formatted } from "./reading.js";

/** @import {Choose, Kind, Reading, Shown} from "./types.js" */

// A sheet may have thousands of columns. Those in use are shown wherever they are.
const MOST_COLUMNS = 40;

/** A box that scrolls, also by keyboard. @param {Node[]} children */
export const scrolling = (...children) =>
  h("div", { class: "scroll list-box", tabindex: 0, role: "group", "aria-label": t("lists.preview") }, ...children);

/** @param {string} text */
export const passage = (text) => h("p", { translate: "no", dir: "auto" }, text);

/** @param {Kind} kind @param {Choose} choose */
export function tableView(kind, choose) {
  const [head, body] = [h("tr"), h("tbody")];
  const box = scrolling(h("table", {}, h("caption", "unseen", t("lists.table_keys")), h("thead", {}, head), body));
  const joining = h("div", "row list-joining");
  const hint = h("p", "muted", t("lists.click_columns"));
  /** The row whose box Tab stops at. The arrow keys reach the others, of which there may be hundreds. */
  let current = "";

  const boxes = () => [...body.querySelectorAll("input")];
  function setTabStop() {
    const stop = boxes().find(({ name }) => name === current) ?? boxes()[0];
    for (const it of boxes()) it.tabIndex = it === stop ? 0 : -1;
  }
  body.addEventListener("focusin", ({ target }) => {
    current = /** @type {HTMLInputElement} */ (target).name;
    setTabStop();
  });
  body.addEventListener("keydown", (event) => {
    const all = boxes();
    const at = all.findIndex(({ name }) => name === current);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: all.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    all[to]?.focus();
  });

  /** @param {Reading} reading @param {number} column */
  function columnControl(reading, column) {
    const { columns = [], name_columns: blocks = [], word_column, meaning_column } = reading;
    if (columns.length < 2) return t(`lists.role.${kind}`);
    const name = `column-${column}`;
    const title = columns[column - 1]?.name || t("lists.column", { number: column });
    if (kind === "words") {
      const roles = [
        ["word", t("lists.role.words")],
        ["meaning", t("lists.role.meaning")],
        ["", t("lists.role.none")],
      ];
      const control = select(roles, (role) => choose(() => ({ ...giveRole(reading, column, role), part: undefined })));
      const value = column === word_column ? "word" : column === meaning_column ? "meaning" : "";
      control.setAttribute("aria-label", title);
      return Object.assign(control, { name, value });
    }
    const isUsed = usedColumns(reading).includes(column);
    const changes = kind === "text" ? { word_column: column, part: undefined } : toggleNameColumn(blocks, column);
    const order = blocks.find((block) => block.length > 1 && block.includes(column))?.indexOf(column);
    const mark = isUsed && h("span", { "aria-hidden": "true" }, order === undefined ? "✓" : `${order + 1}.`);
    const attributes = { type: "button", name, class: `key small${isUsed ? " mint" : ""}` };
    const onclick = () => choose(() => changes);
    return h("button", { ...attributes, "aria-pressed": String(isUsed), onclick }, mark, h("bdi", {}, title));
  }

  /** Several columns of names are parts of one name, or blocks that stand side by side. @param {number[][]} blocks */
  function drawJoining(blocks) {
    const all = blocks.flat();
    joining.hidden = all.length < 2;
    const ways = ["joined", "blocks"].map((way) => [way, t(`lists.names.${way}`)]);
    const way = select(ways, (value) => choose(() => nameColumns(value === "joined" ? [all] : all.map((it) => [it]))));
    way.setAttribute("aria-label", t("lists.names.way"));
    Object.assign(way, { name: "way", value: blocks.length > 1 ? "blocks" : "joined" });
    const onclick = () => choose(() => nameColumns(blocks.map((block) => [...block].reverse())));
    const swap = h("button", { type: "button", name: "swap", class: "key small", onclick }, t("lists.names.swap"));
    fill(joining, way, all.length > blocks.length && swap);
  }

  const el = h("div", "stack list-table", box, joining, hint);
  return {
    el,
    /** @param {Shown} shown */
    show({ reading, hard, source }) {
      const rows = shownRows(reading);
      const used = usedColumns(reading);
      const width = Math.max(reading.columns?.length ?? 0, 1);
      const columns = Array.from({ length: width }, (_, index) => index + 1).filter(
        (column) => column <= MOST_COLUMNS || used.includes(column),
      );
      const focused = el.contains(document.activeElement) && document.activeElement?.getAttribute("name");
      const { scrollTop, scrollLeft } = box;
      const hasReasons = rows.some(({ use }) => use !== "entry");

      /** @param {(typeof rows)[number]} row */
      function drawRow({ number, cells, use, entry = -1 }) {
        const isTicked = use === "entry" || use === "other_part";
        const label = t("lists.use_row", { number, cells: cells.filter(Boolean).slice(0, 2).join(", ") });
        const tick = h("input", { type: "checkbox", name: `row-${number}`, checked: isTicked, "aria-label": label });
        tick.addEventListener("change", () =>
          choose((choices) => tickRow(choices, reading, number, tick.checked), true),
        );
        const isHard = entry in hard;
        const isOut = !isTicked || (isHard && source.withoutHard);
        /** @param {number} column */
        const drawCell = (column) => {
          const role = column === used[0] || kind === "roster" ? "main" : "";
          const marks = used.includes(column) ? `used ${role}` : "unused";
          return h("td", { class: marks, translate: "no" }, h("bdi", {}, cells[column - 1]));
        };
        return h(
          "tr",
          isOut ? "left-out" : isHard ? "entry hard" : "entry",
          h("th", { scope: "row" }, h("label", {}, use !== "blank" && tick, formatted(number))),
          ...columns.map(drawCell),
          hasReasons && h("td", "why", tOr(`lists.use.${use}`, "")),
        );
      }

      /** @param {string} key */
      const unseenHead = (key) => h("th", { scope: "col" }, h("span", "unseen", t(key)));
      fill(
        head,
        unseenHead("lists.row"),
        ...columns.map((column) => h("th", { scope: "col" }, columnControl(reading, column))),
        hasReasons && unseenHead("lists.why"),
      );
      fill(body, ...rows.map(drawRow));
      drawJoining(reading.name_columns ?? []);
      hint.hidden = kind !== "roster" || width < 2 || !joining.hidden;
      el.hidden = rows.length === 0;
      setTabStop();
      box.scrollTo(scrollLeft, scrollTop);
      /** @type {HTMLElement | null} */
      const control = focused ? el.querySelector(`[name="${focused}"]`) : null;
      control?.focus({ preventScroll: true });
    },
    /** For another list or part. On a phone, titles and other columns may fill the box before the first entry. */
    showFirstEntry() {
      box.scrollTo(0, 0);
      const cell = body.querySelector(".entry .main")?.getBoundingClientRect();
      if (!cell) return;
      const [frame, numbers] = [box, head.children[0]].map((it) => it.getBoundingClientRect());
      const left = cell.right > frame.right ? cell.left - numbers.right : 0;
      box.scrollTo(left, cell.bottom + cell.height > frame.bottom ? cell.top - numbers.bottom - cell.height : 0);
    },
  };
}
