// The parts of a room's bar, lobby and results that only some rooms have.
import { button, fill, h, setText } from "../lib/dom.js";
import { nameOf, t, tOr } from "../lib/i18n.js";
import { hosts, isClass, placeInLine, seatOf, shownRanking } from "../net/seats.js";
import { podiumView, tilesView } from "../ui/standings.js";
import { progressView, pupilView } from "./pupil.js";

/** @import {Game, LiveContext, MatchOver, Message, Room, Series, SeriesRow, View} from "../types.js" */

/** @typedef {"bar" | "lobby" | "results"} Place */
/** @typedef {{game: Game, over: MatchOver}} Ended What the results are of. */
/** @typedef {(context: LiveContext, place: Place, ended?: Ended) => View} Panel */

/** @type {{teacherView: Panel, projectorView: Panel} | undefined} */
let classPages;

/** @type {{workView: (context: LiveContext) => View} | undefined} */
let workPages;

/** The screen of a pupil who has work to do. @param {Room} room @param {string} me */
export const workViewOf = (room, me) => (hasWork(room, me) ? workPages?.workView : undefined);

/** @param {Room} room @param {string} me */
const hasWork = (room, me) => Boolean(room.work && seatOf(room, me)?.pupil) && !hosts(room, me);

/** A class's teacher, or a host who starts the matches. @param {Room} room @param {string} me */
export const leads = (room, me) => hosts(room, me) && (room.start === "host" || isClass(room));

/** @param {Room} room @param {string} me */
const projects = (room, me) =>
  room.start === "host" && room.watchers.some(({ id }) => id === me) && !placeInLine(room, me);

/**
 * Says why this tab is not the person who uses the browser, and offers their place once they have left it.
 * @param {LiveContext} context
 */
export function guestNote({ session, room, me }) {
  const [person] = me.split("+");
  const text = h("span");
  const takePlace = button(t("name.take_place"), rejoin, "small take-place");
  async function rejoin() {
    if ((await session.go({ type: "leave" })).type === "ok") session.go({ type: "join", code: room.code });
  }
  /** @param {Room} now */
  function update({ players, watchers }) {
    takePlace.hidden = [...players.filter((it) => it.connected), ...watchers].some(({ id }) => id === person);
    setText(text, t(takePlace.hidden ? "name.guest" : "name.guest_alone"));
  }
  update(room);
  return {
    el: h("p", "note guest", text, " ", takePlace),
    handle: (/** @type {Message} */ message) => message.type === "room" && update(message),
  };
}

/** Fetches the class pages, the first time that a room calls for them. @param {Room} room @param {string} me */
export async function loadPanels(room, me) {
  if (leads(room, me) || projects(room, me)) classPages ??= await (await import("./class/index.js")).loadClassPages();
  if (room.work && hasWork(room, me))
    workPages ??= await (await import("./class/desk.js")).loadWorkPages(room.work.game);
}

/** Each gives its panel if the room has it in that place. @type {((room: Room, me: string, place: Place) => Panel | false | undefined)[]} */
const PANELS = [
  (room) => room.series && seriesView,
  (room, me, place) => place === "bar" && leads(room, me) && classPages?.teacherView,
  (room, me, place) => place === "bar" && isClass(room) && !hosts(room, me) && pupilView,
  (room, me, place) => place === "results" && Boolean(seatOf(room, me)?.pupil) && progressView,
  (room, me, place) => place === "results" && seatOf(room, me)?.guest && guestNote,
  (room, me, place) =>
    projects(room, me) && (place === "bar" || (place === "results" && !room.series)) && classPages?.projectorView,
  ({ played, players, watchers }, _, place) =>
    place !== "bar" && played > 0 && players.filter(({ bot }) => !bot).length + watchers.length > 1 && reactionsView,
];

/** @param {LiveContext} context @param {Place} place @param {Ended} [ended] */
export function panelsView(context, place, ended) {
  /** @type {{panelOf: typeof PANELS[number], el: HTMLElement, view?: View}[]} */
  const slots = PANELS.map((panelOf) => ({ panelOf, el: h("div", { hidden: true }) }));
  return {
    el: h("div", "panels", ...slots.map(({ el }) => el)),
    /** @param {Message} message */
    handle(message) {
      for (const slot of slots) {
        if (message.type === "room") {
          const panel = slot.panelOf(message, context.session.me, place);
          slot.el.hidden = !panel;
          if (panel && !slot.view) {
            slot.view = panel({ ...context, room: message }, place, ended);
            fill(slot.el, slot.view.el);
          }
        }
        slot.view?.handle?.(message);
      }
    },
  };
}

// A larger tie would not fit on its step, and stays in the table.
const MOST_ON_A_STEP = 4;

/** @param {SeriesRow} row */
function movement({ rank, rank_before = rank }) {
  const count = Math.abs(rank - rank_before);
  const [way, arrow] = rank < rank_before ? ["rose", "▲"] : ["fell", "▼"];
  const attributes = { class: way, role: "img", "aria-label": t(`series.${way}`, { count }) };
  return rank > 0 && count > 0 && h("small", attributes, `${arrow}${count}`);
}

/** @param {SeriesRow[]} rows @param {string} me */
const tableOf = (rows, me) =>
  rows.length > 0 &&
  tilesView(rows.map((row) => ({ ...row, note: movement(row), figure: String(row.points), mine: row.player === me })));

/** @param {Series} series @param {string} me */
function seriesEnding({ standings }, me) {
  const placed = [1, 2, 3]
    .map((place) => standings.filter(({ rank, points }) => rank === place && points > 0))
    .map((rows) => (rows.length > MOST_ON_A_STEP ? [] : rows));
  const steps = placed.map(
    (rows) => rows[0] && { names: rows.map(nameOf), caption: t("series.points", { count: rows[0].points }) },
  );
  const champions = standings.filter(({ rank }) => rank === 1).map(nameOf);
  const names =
    champions.length > MOST_ON_A_STEP
      ? t("players", { count: champions.length })
      : new Intl.ListFormat(document.documentElement.lang).format(champions);
  return [
    h("h2", "champion", t("series.champion", { names, count: champions.length })),
    steps.some(Boolean) && podiumView(t("series.podium"), steps),
    tableOf(
      standings.filter((row) => !placed.flat().includes(row)),
      me,
    ),
  ];
}

/** @returns {View} */
function seriesProgress() {
  const el = h("b", "series-progress");
  return {
    el,
    handle(message) {
      if (message.type !== "room" || !message.series) return;
      const { played, matches } = message.series;
      const key = message.match ? "series.now" : "series.next";
      setText(el, played < matches ? t(key, { n: played + 1, count: matches }) : "");
    },
  };
}

/**
 * A series: where it stands, in the room's bar; its table between matches; and at the end its podium.
 * @param {LiveContext} context
 * @param {string} place
 * @returns {View}
 */
function seriesView({ me }, place) {
  if (place === "bar") return seriesProgress();
  const el = h("section", "series card stack");
  let drawn = "";
  return {
    el,
    handle(message) {
      const series = message.type === "room" && message.series;
      // Drawn again, the podium would rise again.
      if (!series || JSON.stringify(series) === drawn) return;
      drawn = JSON.stringify(series);
      const { played, matches } = series;
      const standings = shownRanking(series.standings, message, me);
      el.hidden = played === 0;
      el.classList.toggle("over", played >= matches);
      if (played >= matches) fill(el, ...seriesEnding({ ...series, standings }, me));
      else fill(el, h("h2", {}, t("series.table", { n: played, count: matches })), tableOf(standings, me));
    },
  };
}

const REACTIONS = ["good_game", "well_played", "one_more", "thanks"];
const SHOWN_MS = 6000;
const MOST_SHOWN = 3;

/** A few fixed things to say, each shown in its reader's language. @param {LiveContext} context @returns {View} */
function reactionsView({ session, room }) {
  const buttons = REACTIONS.map((reaction) =>
    button(t(`reaction.${reaction}`), () => session.send({ type: "react", reaction }), "small quiet"),
  );
  const said = h("div", { class: "said", role: "log" });
  return {
    el: h("div", { class: "reactions row", role: "group", "aria-label": t("reaction.title") }, ...buttons, said),
    handle(message) {
      if (message.type === "room") room = message;
      if (message.type !== "reacted") return;
      const who = [...room.players, ...room.watchers].find(({ id }) => id === message.player);
      const words = tOr(`reaction.${message.reaction}`, "");
      if (!who || !words) return;
      const bubble = h("p", "rise", h("bdi", {}, nameOf(who)), " ", words);
      said.append(bubble);
      if (said.children.length > MOST_SHOWN) said.firstElementChild?.remove();
      setTimeout(() => bubble.remove(), SHOWN_MS);
    },
  };
}
