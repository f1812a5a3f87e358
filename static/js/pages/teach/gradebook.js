// The gradebook: pupils by lessons, for one kind of run at a time.
import { button, fill, h, labelled, select } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { allLessons } from "../../room/class/paging.js";
import { dayOf } from "../../room/pupil.js";
import { sparkline } from "../../ui/trend.js";
import { columnsOf, gridOf, kindKey, kindsOf, knownPercent } from "./grid.js";
import { isSetWork, kindName, resultsBox, timeOf } from "./results.js";

/** @import {Message} from "../../types.js" */
/** @import {ClassInfo, Figures, Lesson, Pupil} from "../../room/class/types.js" */
/** @import {Cell, Column} from "./grid.js" */
/** @import {Teaching} from "./page.js" */

/** Per cents are rounded down, so that 100 means no slip. @param {Figures} figures */
function figuresText(figures) {
  const { speed, accuracy, known, asked } = figures;
  const percent = knownPercent(figures);
  if (percent !== undefined) return `${asked ? `${known}/${asked}\n` : ""}${Math.floor(percent)}%`;
  const first = `${speed === undefined ? "–" : Math.round(speed)}${figures.stars ? ` ★${figures.stars}` : ""}`;
  return `${first}${accuracy === undefined ? "" : `\n${Math.floor(accuracy)}%`}`;
}

/** A year has 9,000 of these, so each is one element with one text. @param {Cell} cell */
function cellView({ attendance, figures }) {
  const el = document.createElement("td");
  el.className = figures ? "ran" : attendance;
  el.textContent = figures ? figuresText(figures) : attendance && t(`teach.${attendance}`);
  return el;
}

/**
 * @param {Column[]} columns
 * @param {Pupil[]} pupils
 * @param {string} kind
 * @param {(column: Column, pupil?: string) => void} open Shows single results.
 */
function tableView(columns, pupils, kind, open) {
  const { medians, rows, low, high, trendOf, isVocabulary } = gridOf(columns, pupils, kind);
  /** @param {string} name @param {Cell[]} cells @param {string} [pupil] */
  function rowView(name, cells, pupil) {
    const values = cells.map(trendOf);
    const known = values.flatMap((value) => (value === undefined ? [] : Math.round(value)));
    const label = t("teach.trend_of", { first: known[0], last: known[known.length - 1] });
    const trend = known.length > 0 && sparkline(values, low, high, label);
    const head = h("th", { scope: "row" }, h("div", {}, h("bdi", {}, name), trend));
    return h("tr", { class: !pupil && "median", "data-pupil": pupil }, head, ...cells.map(cellView));
  }
  const heads = columns.map((column, index) => {
    const sharesDay = [columns[index - 1], columns[index + 1]].some((it) => it?.day === column.day);
    const label = sharesDay ? `${dayOf(column)}\n${timeOf(column.began)}` : dayOf(column);
    return h("th", { scope: "col" }, h("button", { type: "button", onclick: () => open(column) }, label));
  });
  const middle = medians.map((figures) => /** @type {Cell} */ ({ attendance: "", figures }));
  const body = h(
    "tbody",
    {},
    rowView(t("teach.median"), middle),
    ...pupils.map(({ id, label }, index) => rowView(label, rows[index], id)),
  );
  // The keyboard's way to the same results is the lesson's button, and not a stop at every cell.
  body.addEventListener("click", ({ target }) => {
    const cell = /** @type {HTMLElement} */ (target).closest("td");
    if (cell) open(columns[cell.cellIndex - 1], cell.parentElement?.dataset.pupil);
  });
  const scale = t("teach.scale", { low: Math.round(low), high: `${Math.round(high)}${isVocabulary ? "%" : ""}` });
  const corner = h("th", { scope: "col" }, h("div", {}, t("teach.pupil"), high > 0 && h("span", {}, scale)));
  const el = h("table", {}, h("thead", {}, h("tr", {}, corner, ...heads)), body);
  el.style.setProperty("--lessons", String(columns.length));
  return el;
}

/** @param {Teaching} teaching @param {ClassInfo} info @param {AbortSignal} signal */
export function gradebookView(teaching, { code, pupils }, signal) {
  const { session } = teaching;
  /** @type {Lesson[] | undefined} */
  let lessons;
  const kind = Object.assign(select([], drawTable), { id: "kind" });
  const kindField = labelled(t("teach.kind"), kind);
  /** @param {string} format */
  const download = (format) => () =>
    session.request({ type: "export", code, format, language: document.documentElement.lang });
  const files = [
    button(t("teach.workbook"), download("xlsx"), "small mint workbook"),
    button(t("teach.csv"), download("csv"), "small csv"),
  ];
  const about = h("p", "muted");
  const grid = h("div", { class: "scroll grid", tabindex: 0, role: "group", "aria-label": t("teach.gradebook") });
  const filled = h("div", { class: "stack", hidden: true }, h("div", "row tools", kindField, ...files), about, grid);
  const empty = h("p", { class: "empty muted", role: "status" }, t("teach.loading"));
  const results = resultsBox(teaching, code, load);

  async function load() {
    const isFirst = !lessons;
    const loaded = await allLessons(session, code, isFirst ? (newest) => take(newest, true) : undefined);
    if (signal.aborted) return;
    if (loaded) return take(loaded, isFirst);
    if (!isFirst) return;
    lessons = undefined;
    [filled.hidden, empty.hidden] = [true, false];
    fill(empty, t("teach.not_loaded"), " ", button(t("teach.retry"), load, "small"));
  }

  /** @param {Lesson[]} loaded @param {boolean} isFirst */
  function take(loaded, isFirst) {
    if (JSON.stringify(loaded) === JSON.stringify(lessons)) return;
    lessons = loaded;
    const [kinds, chosen] = [kindsOf(lessons), kind.value];
    fill(kind, ...[...kinds].map(([value, it]) => h("option", { value, selected: value === chosen }, kindName(it))));
    kindField.hidden = kinds.size === 0;
    drawTable();
    if (isFirst) showLatest();
  }

  function drawTable() {
    if (!lessons) return;
    const columns = columnsOf(lessons);
    [filled.hidden, empty.hidden] = [columns.length === 0, columns.length > 0];
    fill(empty, t("teach.no_lessons"));
    const isVocabulary = lessons.some((it) => it.known_percent !== undefined && kindKey(it) === kind.value);
    const hasStars = lessons.some((it) => isSetWork(it) && kindKey(it) === kind.value);
    fill(about, t(isVocabulary ? "teach.legend_words" : hasStars ? "teach.legend_stars" : "teach.legend"));
    fill(
      grid,
      tableView(columns, pupils, kind.value, (column, pupil) => results.open(column, pupils, pupil)),
    );
  }

  /** A term is wider than the page, and its latest lessons matter most. */
  function showLatest() {
    grid.scrollLeft = grid.scrollWidth;
  }
  const el = h("div", "gradebook", empty, filled, results.el);
  const reload = () => el.isConnected && load();

  return {
    el,
    reload,
    show() {
      showLatest();
      load();
    },
    /** @param {Message} message */
    handle: (message) => results.handle(message),
    /** @param {Pupil[]} next */
    update(next) {
      const idsAndNames = (/** @type {Pupil[]} */ all) => JSON.stringify(all, ["id", "label"]);
      if (idsAndNames(next) === idsAndNames(pupils)) return;
      pupils = next;
      drawTable();
      // A deleted pupil's speeds leave the medians too.
      reload();
    },
  };
}
