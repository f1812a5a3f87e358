// Each pupil's speed and accuracy, lesson by lesson.
import { button, fill, h, table } from "../../lib/dom.js";
import { t, tOr } from "../../lib/i18n.js";
import { trendChart } from "../../ui/trend.js";

/** @import {LiveContext, View} from "../../types.js" */
/** @import {Figures, Lesson, Pupil} from "./types.js" */

/** The server's day, whatever this computer's time zone. @param {Lesson} lesson */
const dayOf = ({ day }) =>
  new Date(day).toLocaleDateString(document.documentElement.lang, { month: "short", day: "numeric", timeZone: "UTC" });

/** Accuracy is rounded down, so that 100 means no slip. @param {Figures} figures */
const figuresCell = ({ speed, accuracy }) =>
  h(
    "td",
    {},
    speed === undefined ? "–" : h("b", {}, String(Math.round(speed))),
    accuracy !== undefined && h("small", "muted", ` ${Math.floor(accuracy)}%`),
  );

/** @param {string} unit @param {Lesson[]} all @param {Pupil[]} pupils */
function unitView(unit, all, pupils) {
  const lessons = all.filter((lesson) => lesson.unit === unit);
  const title = t("class.figures", { unit: tOr(`column.${unit}`, unit) });

  /** @param {string} name @param {(lesson: Lesson) => Figures | undefined} of @param {(day: string) => boolean} came */
  function rowOf(name, of, came, kind = "") {
    const points = lessons.flatMap((lesson) => {
      const speed = of(lesson)?.speed;
      return speed === undefined ? [] : [{ value: Math.round(speed), when: dayOf(lesson) }];
    });
    const cells = lessons.map((lesson) =>
      came(lesson.day) ? figuresCell(of(lesson) ?? { matches: 0 }) : h("td", "absent", t("class.absent")),
    );
    const chart = h("td", {}, points.length > 0 && trendChart(name, points));
    return h("tr", kind, h("th", { scope: "row" }, h("bdi", {}, name)), ...cells, chart);
  }

  const rows = [
    rowOf(
      t("class.median"),
      (lesson) => lesson,
      () => true,
      "median",
    ),
    ...pupils.map(({ id, name }) =>
      rowOf(
        name,
        (lesson) => lesson.pupils[id],
        (day) => all.some((it) => it.day === day && id in it.pupils),
      ),
    ),
  ];
  const heads = [t("column.name"), ...lessons.map(dayOf), t("class.trend")];
  return h("div", "stack", h("h3", {}, title), table(title, heads, rows));
}

/** @param {LiveContext} context @returns {View} */
export function progressView({ session, room }) {
  const el = h("div", "stack progress");
  const download = () => session.request({ type: "export", language: document.documentElement.lang });
  let asked = -1;
  return {
    el,
    handle(message) {
      if (message.type === "room") {
        room = message;
        if (!room.roster) fill(el, h("p", "muted", t("class.needs_list")));
        else if (room.played !== asked) session.request({ type: "class_history" });
        asked = room.played;
      } else if (message.type === "class_history") {
        // Lessons from before the list, whose players are not on it, say nothing of anyone.
        const lessons = message.lessons.filter(({ pupils }) => Object.keys(pupils).length > 0);
        const units = [...new Set(lessons.flatMap(({ unit }) => unit ?? []))];
        fill(
          el,
          units.length === 0 && h("p", "muted", t("class.no_lessons")),
          ...units.map((unit) => unitView(unit, lessons, room.roster ?? [])),
          room.played > 0 && button(t("host.download"), download, "small"),
        );
        // A term is wider than the box, and its latest lessons matter most.
        for (const wide of el.querySelectorAll(".scroll")) wide.scrollLeft = wide.scrollWidth;
      }
    },
  };
}
