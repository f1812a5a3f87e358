import { optional, pageLink } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { seconds, t, tOr } from "../../lib/i18n.js";
import { verdict } from "../../ui/standings.js";
import typingResults, {
  bestNote,
  figure,
  placeOf,
  practiseButton,
  resultOf,
  standingsCard,
  unrankedNote,
} from "../typing/results.js";
import { forBests, keepRace } from "./bests.js";
import { speedChart } from "./chart.js";
import { lossNote } from "./loss.js";
import { practice } from "./practice.js";
import { endingOf } from "./racers.js";

/** @import {Session} from "../../types.js" */
/** @import {Standing} from "../typing/types.js" */
/** @import {Context, MatchOver, Story} from "./types.js" */

const [MOST_SLOW, MOST_MISSED] = [5, 12];

/** Rounded down, so that 100 means no slip. @param {Standing} entry */
const percent = ({ accuracy }) => (typeof accuracy === "number" ? `${Math.floor(accuracy)}%` : "");

/** @param {Context} context @param {MatchOver} over */
function view(context, over) {
  const { me, room, session } = context;
  const { standings, unit = "wpm" } = over;
  const timed = Boolean(room.settings.seconds);
  const own = standings.find(({ player }) => player === me);
  const ending = (/** @type {Standing} */ { reason = "" }) => endingOf(reason, timed);
  const everyone = standingsCard(context, over, {
    [unit]: ({ speed = 0 }) => String(Math.round(speed)),
    accuracy: percent,
    // All have the same time in a timed race, and all who finish have the same characters.
    characters: ({ score }) => (timed ? String(score) : ""),
    time: ({ ms = 0 }) => (timed ? "" : seconds(ms, 2)),
    result: (entry) => resultOf({ ...entry, reason: /cleared|time_up/.test(ending(entry)) ? "" : entry.reason }),
  });
  const details = h("div", own && session ? "details" : "details card");
  // A replay has the whole record already.
  const record = over.runs ? Promise.resolve(over) : optional(`matches/${encodeURIComponent(over.match)}`);
  record.then((found) => {
    const { runs = {} } = /** @type {MatchOver | null} */ (found) ?? {};
    fill(details, speedChart({ ...over, runs }, me), session && wordsToPractise(session, runs[me]));
  });
  const outcome = verdict(context, over);
  if (!own || !session) {
    const el = h("div", "stack", everyone, details);
    return { title: outcome, summary: t("players", { count: standings.length }), el };
  }

  const previousBest = keepRace(over.match, room.settings, own);
  const lost = lossNote(over.match, own);
  const personal = h(
    "section",
    "card stack personal",
    h("h2", "unseen", t("results.yours")),
    h(
      "dl",
      "figures large",
      figure(
        `column.${unit}`,
        own.score ? Math.round(own.speed ?? 0) : "–",
        bestNote("speed", forBests(own), previousBest),
      ),
      figure("results.accuracy", percent(own) || "–"),
      timed ? figure("column.characters", own.score) : figure("column.time", seconds(own.ms ?? 0)),
    ),
    lost && h("p", "note", lost),
    // Nobody expects their own text to have a leaderboard.
    unrankedNote(room.rules === "custom" ? { ...own, unranked: undefined } : own),
    details,
  );
  const why = tOr(`ended.${ending(own)}`, "");
  const pace = own.score > 0 && t(`race.speed_${unit}`, { speed: Math.round(own.speed ?? 0) });
  const care = pace && percent(own) && t("race.accurate", { percent: percent(own) });
  const alone = standings.length === 1;
  return {
    title: alone ? why : outcome,
    summary: [!alone && own.reason !== "cleared" && why, pace, care, placeOf(own, over)].filter(Boolean).join(" "),
    el: h("div", "stack", personal, everyone),
  };
}

/** @param {Session} session @param {Story | undefined} story */
function wordsToPractise(session, story) {
  // A mark on its own is nothing to practise.
  const usable = (/** @type {string} */ word) => /[\p{L}\p{N}]/u.test(word);
  const slowest = (story?.slowest ?? []).filter(([word]) => usable(word)).slice(0, MOST_SLOW);
  const missed = [...new Set(story?.missed.filter(usable))].slice(0, MOST_MISSED);
  const words = [...new Set([...missed, ...slowest.map(([word]) => word)].map((word) => word.trim()))];
  if (words.length === 0) return undefined;
  /** @param {string} word @param {number} [speed] */
  const chip = (word, speed) =>
    h(
      "li",
      {},
      h("bdi", { translate: "no" }, word.trim()),
      speed !== undefined && h("small", {}, `${Math.round(speed)}`),
    );
  /** @param {string} kind @param {HTMLElement[]} chips */
  const list = (kind, chips) =>
    chips.length > 0 ? [h("h3", {}, t(`race.${kind}`)), h("ul", `chips ${kind}`, ...chips)] : [];
  return h(
    "div",
    "stack",
    ...list(
      "missed",
      missed.map((word) => chip(word)),
    ),
    ...list(
      "slowest",
      slowest.map(([word, speed]) => chip(word, speed)),
    ),
    practiseButton(session, t("race.practise"), practice(words), pageLink({ game: "race", drill: words.join(" ") })),
  );
}

/** @type {import("../../types.js").Results} */
export default {
  view,
  uses: [typingResults],
  texts: { en: () => import("./lang/results.en.js"), "zh-CN": () => import("./lang/results.zh-CN.js") },
  styles: [new URL("results.css", import.meta.url)],
};
