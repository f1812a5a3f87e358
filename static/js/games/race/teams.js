// Teams: two pull on one rope, and three or four haul along a row of keys each.
import { fill, h, setText, showName } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { roadView } from "./track.js";

/** @import {Figures} from "./figures.js" */
/** @import {Team} from "./types.js" */

// So many of a team's figures hold its rope.
const MOST_PULLING = 5;
// A team's mean varies little, so this lead already pulls the knot most of the way.
const CLEAR_LEAD = 0.08;

/** @param {number} team */
export const teamName = (team) => t(`race.team_${team}`);

/** @param {Team} team @param {Figures} figures @param {string} me */
function crewOf({ members }, figures, me) {
  const ownFirst = [...members].sort((a, b) => Number(b.player === me) - Number(a.player === me));
  return h("span", "crew", ...ownFirst.slice(0, MOST_PULLING).map(figures.draw));
}

/** By the alphabet, which tells nobody's place. @param {Team} team @param {Figures} figures */
function membersOf({ team, members }, figures) {
  const sorted = [...members].sort((a, b) => a.name.localeCompare(b.name));
  const items = sorted.map((member) => h("li", {}, figures.draw(member), showName(h("bdi"), member.name)));
  return h("div", { "data-team": team }, h("h2", {}, teamName(team)), h("ul", {}, ...items));
}

/** @param {Figures} figures @param {string} me */
export function teamsView(figures, me) {
  const el = h("div", { class: "teams", hidden: true });
  /** @type {(teams: Team[]) => void} */
  let move = () => {};
  let built = "";

  /** @param {Team[]} teams @param {boolean} withNames */
  function build(teams, withNames) {
    const figuresShown = teams.map(() => h("b"));
    const labels = teams.map(({ team, members }, index) => {
      const isOwn = members.some(({ player }) => player === me);
      const name = h("span", {}, teamName(team), isOwn && h("small", {}, ` (${t("you")})`));
      return h("p", { class: "team-name", "data-team": team }, name, " ", figuresShown[index]);
    });
    const crews = teams.map((team) => crewOf(team, figures, me));
    const { field, pull } = teams.length === 2 ? tugOfWar(labels, crews) : haul(labels, crews);
    fill(el, field, withNames && h("div", "members", ...teams.map((team) => membersOf(team, figures))));
    el.style.setProperty("--teams", String(teams.length));
    move = (now) => {
      pull(now.map(({ share }) => share));
      for (const [index, { figure, moving }] of now.entries()) {
        setText(figuresShown[index], figure);
        crews[index].classList.toggle("running", moving);
      }
    };
  }

  return {
    el,
    /** @param {Team[]} teams @param {boolean} withNames Whether to list who is in each. */
    draw(teams, withNames) {
      el.hidden = teams.length === 0;
      const shape = JSON.stringify([withNames, teams.map(({ members }) => members.map(({ name }) => name))]);
      if (shape !== built) build(teams, withNames);
      built = shape;
      move(teams);
    },
  };
}

/** @param {HTMLElement[]} labels @param {HTMLElement[]} crews */
function tugOfWar(labels, crews) {
  const rope = h("div", "rope", crews[0], h("i", "knot"), crews[1]);
  const ground = h("div", { class: "ground", "aria-hidden": "true" }, rope);
  return {
    field: h("div", "tug", ...labels, ground),
    /** @param {number[]} shares */
    pull([left, right]) {
      rope.style.setProperty("--pull", Math.tanh((right - left) / CLEAR_LEAD).toFixed(3));
    },
  };
}

/** @param {HTMLElement[]} labels @param {HTMLElement[]} crews */
function haul(labels, crews) {
  const roads = crews.map((crew) => roadView(crew));
  const rows = labels.map((label, index) => h("div", { "data-team": label.dataset.team }, label, roads[index].el));
  return {
    field: h("div", "haul", ...rows),
    /** @param {number[]} shares */
    pull(shares) {
      for (const [index, road] of roads.entries()) road.moveTo(Math.min(1, shares[index]));
    },
  };
}
