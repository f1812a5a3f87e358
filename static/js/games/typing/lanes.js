import { h, keyedList, setText, showName } from "../../lib/dom.js";
import { shownName, t, tOr } from "../../lib/i18n.js";
import { isClass, namedPlaces } from "../../net/seats.js";

/**
 * `hits` is the steps behind a racer, and `done` their share of the next. `right` ranks, if some were skipped.
 * @typedef {{player: string, label: string, name: string, hits: number, done: number, score: number, ms: number,
 *   reason: string | null, away: boolean, ghost: boolean, right?: number}} Lane
 */

// Beyond this many, lanes become tiles in columns, so that a hundred fit on a projector.
const CROWD = 10;
// Up to this many, tiles can be large enough to read from the back of a classroom.
const ROOMY = 48;
const COLOURS = 5;

/** The order of the standings. @param {Lane} a @param {Lane} b */
const byRank = (a, b) => (b.right ?? b.hits) - (a.right ?? a.hits) || b.score - a.score || a.ms - b.ms;

/**
 * A track for each racer. Lanes keep their places, so that everyone can find their own. A class is shown only its
 * leaders, and each pupil their own lane.
 * @param {number[]} legs The steps in each part of the track. Posts stand between the parts.
 * @param {import("../../types.js").Context} context
 */
export function lanesView(legs, { me, room }) {
  const total = legs.reduce((sum, leg) => sum + leg, 0);
  const el = h("ul", { class: "lanes card", "aria-label": t("typing.racers") });
  /** @type {Lane[]} */
  let everyone = [];
  let [created, places] = [0, 0];

  function posts() {
    let steps = 0;
    return legs.slice(0, -1).map((leg) => {
      const post = h("u");
      steps += leg;
      post.style.left = `${(100 * steps) / total}%`;
      return post;
    });
  }

  const update = keyedList(
    el,
    (/** @type {Lane} */ lane) => lane.player,
    (first) => {
      const [rank, name, state, score] = [h("b", "rank"), h("bdi", "name"), h("small", "state"), h("b", "score")];
      const runner = h("span", "runner", [...shownName(first.label)][0]);
      const track = h("span", { class: "track", "aria-hidden": "true" }, h("i"), ...posts(), runner);
      const item = h("li", `lane colour-${created++ % COLOURS}`, rank, name, track, state, score);
      item.classList.toggle("me", first.player === me);
      return {
        el: item,
        update(lane) {
          const done = lane.reason ? 0 : lane.done;
          item.style.setProperty("--done", Math.min(1, (lane.hits + done) / total).toFixed(3));
          item.dataset.reason = lane.reason ?? "";
          item.classList.toggle("ghost", lane.ghost);
          const place = 1 + everyone.filter((other) => byRank(other, lane) < 0).length;
          setText(rank, lane.hits && place <= places ? String(place) : "–");
          item.dataset.rank = rank.textContent ?? "";
          showName(name, lane.name);
          setText(score, String(lane.score));
          if (lane.reason) setText(state, tOr(`reason.${lane.reason}`, lane.reason));
          else setText(state, lane.away ? t("seat.away") : `${lane.hits}/${total}`);
        },
      };
    },
  );

  return {
    el,
    /** @param {Lane[]} lanes */
    draw(lanes) {
      everyone = [...lanes].sort((a, b) => Number(b.player === me) - Number(a.player === me));
      places = isClass(room) ? namedPlaces(lanes.length) : lanes.length;
      const leaders = new Set([...lanes].sort(byRank).slice(0, places));
      const shown = everyone.filter((lane) => lane.player === me || leaders.has(lane));
      el.classList.toggle("crowd", shown.length > CROWD);
      el.classList.toggle("roomy", shown.length <= ROOMY);
      update(shown);
    },
  };
}
