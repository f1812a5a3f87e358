// The class list: pasted, or grown from who came, and then corrected name by name.
import { button, fill, h, keyedList, labelled, select, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { guarded } from "./guarded.js";
import { readNames } from "./names.js";

/** @import {Choices, Commas} from "./names.js" */
/** @import {Pupil} from "./types.js" */
/** @typedef {(edit: object) => Promise<unknown>} Edit Sends fields of `roster`, and resolves once their effect is shown. */

const [MOST_PUPILS, LONGEST_NAME, LONGEST_PASTE] = [200, 24, 50_000];

/** @param {string} name */
const tooLong = (name) => [...name.normalize()].length > LONGEST_NAME;

/** Namesakes are numbered as the server will number them. @param {string[]} names */
const withLabels = (names) =>
  names.map((name, index) => {
    const earlier = names.slice(0, index).filter((other) => other === name).length;
    return { name, label: earlier ? `${name} (${earlier + 1})` : name };
  });

/** @param {() => Pupil[]} listed @param {(names: string[]) => void} add */
function pasteView(listed, add) {
  const text = h("textarea", { id: "pupils", rows: 5, spellcheck: "false" });
  const [questions, notes, preview] = [h("div", "row"), h("div", { role: "status" }), h("ol", "pasted")];
  const confirm = button("", () => add(toSend), "primary add");
  /** @type {Choices} */
  let choices = {};
  /** @type {string[]} */
  let fresh = [];
  /** The new names with their listed namesakes, after whom the server numbers them. @type {string[]} */
  let toSend = [];

  /** @param {Choices} changed @param {string} id The control that keeps the focus. */
  function choose(changed, id) {
    choices = { ...choices, ...changed };
    draw();
    document.getElementById(id)?.focus();
  }

  /** @param {import("./names.js").Reading} reading */
  function ask({ commas, heading, columns, offered }) {
    const meanings = ["between", "inside", "columns"].map((value) => [value, t(`class.commas.${value}`)]);
    const comma = select(meanings, (value) => choose({ commas: /** @type {Commas} */ (value) }, "commas"));
    const column = select(offered, (value) => choose({ columns: value }, "name-column"));
    const skip = h("input", { id: "heading", type: "checkbox", checked: choices.heading !== false });
    skip.addEventListener("change", () => choose({ heading: skip.checked }, "heading"));
    Object.assign(comma, { id: "commas", value: commas });
    Object.assign(column, { id: "name-column", value: columns });
    fill(
      questions,
      commas && labelled(t("class.commas"), comma),
      offered.length > 1 && labelled(t("class.column"), column),
      heading.length > 0 && h("label", "check", skip, t("class.heading", { rows: heading.join(" / ") })),
    );
  }

  function draw() {
    const huge = text.value.length > LONGEST_PASTE;
    const reading = readNames(huge ? "" : text.value, choices);
    const known = new Set(listed().map(({ name }) => name));
    // Twice the limit is over it, however many of them are on the list already.
    const all = withLabels(reading.names.slice(0, 2 * MOST_PUPILS + 1).map((name) => name.normalize()));
    const added = all.filter(({ label }) => !known.has(label));
    fresh = added.map(({ name }) => name);
    toSend = all.map(({ name }) => name).filter((name) => fresh.includes(name));
    const long = fresh.find(tooLong);
    const namesakes = added.filter(({ name, label }) => name !== label).map(({ label }) => label);
    const fault =
      huge || known.size + fresh.length > MOST_PUPILS
        ? t("class.too_many", { most: MOST_PUPILS })
        : long && t("class.too_long", { name: long, most: LONGEST_NAME });
    const said = [
      reading.numbered && t("class.numbered"),
      all.length > added.length && t("class.known", { count: all.length - added.length }),
      namesakes.length > 0 && t("class.namesakes", { names: namesakes.join(t("list.separator")) }),
    ];
    ask(reading);
    fill(notes, fault && h("p", "refusal", fault), ...said.map((note) => note && h("p", "muted", note)));
    fill(preview, ...added.map(({ label }) => h("li", {}, h("bdi", {}, label))));
    setText(confirm, t("class.add", { count: fresh.length }));
    confirm.hidden = fresh.length === 0;
    confirm.disabled = Boolean(fault);
  }
  text.addEventListener("input", () => {
    if (!text.value) choices = {};
    draw();
  });
  draw();

  return {
    el: h("div", "stack", labelled(t("class.paste"), text), questions, preview, notes, confirm),
    /** The text stays until its names are on the list. */
    listChanged() {
      const waited = fresh.length > 0;
      draw();
      if (!waited || fresh.length > 0) return;
      [text.value, choices] = ["", {}];
      draw();
    },
  };
}

/** One pupil's name, to correct or delete. @param {Edit} edit @param {string} id */
function pupilRow(edit, id) {
  const input = h("input", { class: "grow", spellcheck: "false", "aria-label": t("column.name") });
  /** The name on the list, and the new one that awaits its answer. */
  let [listed, sent] = ["", ""];
  input.addEventListener("change", async () => {
    const name = input.value.trim() || sent || listed;
    input.value = name;
    if (name === (sent || listed)) return;
    sent = name;
    await edit({ rename: { [id]: name } });
    if (name !== sent) return;
    sent = "";
    if (input.value === name) input.value = listed;
  });
  const drop = () => edit({ remove: [id] });
  return {
    el: h("li", {}, input, ...guarded(t("class.delete"), t("class.delete_question"), drop)),
    /** @param {Pupil} pupil */
    update({ name }) {
      if (name !== listed && !sent) input.value = name;
      listed = name;
    },
  };
}

/** @param {Edit} edit @param {HTMLElement} [other] Another way to add names. */
export function listView(edit, other) {
  /** @type {Pupil[]} */
  let listed = [];
  const paste = pasteView(
    () => listed,
    (names) => edit({ add: names }),
  );
  const [count, pupils] = [h("p", "count"), h("ul", "entries listed-pupils")];
  const updateRows = keyedList(
    pupils,
    (/** @type {Pupil} */ pupil) => pupil.id,
    ({ id }) => pupilRow(edit, id),
  );
  const namesOf = (/** @type {Pupil[]} */ all) => JSON.stringify(all.map(({ name }) => name));

  return {
    el: h("div", "class-list stack", paste.el, other, count, pupils),
    /** @param {Pupil[]} next */
    update(next) {
      const changed = namesOf(next) !== namesOf(listed);
      listed = next;
      setText(count, t(listed.length > 0 ? "class.count" : "class.no_list", { count: listed.length }));
      updateRows(listed);
      if (changed) paste.listChanged();
    },
  };
}
