// A game's place on the front page. docs/browser.md says what a card may add to it.
import { pageLink } from "../../lib/api.js";
import { button, h, labelled, select, setText } from "../../lib/dom.js";
import { gameName, rulesName, t, tOr } from "../../lib/i18n.js";
import { device } from "../../lib/storage.js";
import { soloEntry } from "./entries.js";

/** @import {Art, Card, Entry, Session, Settings} from "../../types.js" */
/** @typedef {{session: Session, enter: (entry: Entry) => void, ruleSets: Settings[]}} Front */

/** The rule set last chosen, or else the game's default. @param {Card} card @param {Settings[]} ruleSets */
function preferredRules(card, ruleSets) {
  const [first] = ruleSets;
  const language = document.documentElement.lang;
  const names = [device.text(`rules.${first.game}`), card.defaultRules?.(language)];
  return names.map((wanted) => ruleSets.find(({ name }) => name === wanted)).find(Boolean) ?? first;
}

/** A card's picture: a row of keycaps. Its colours are the names of those in base.css. @param {Art} art */
function artView({ faces, background, lit = [], large }) {
  const caps = faces.map((face) => h("b", "cap", face));
  const el = h("div", { class: large ? "art large" : "art", "aria-hidden": "true" }, ...caps);
  if (background) el.style.background = `var(--${background})`;
  for (const [index, colour] of lit.entries()) caps[index].style.background = `var(--${colour})`;
  return el;
}

/** @param {string} game @param {Card | undefined} card Absent if it failed to load. @param {Front} front */
export function cardView(game, card, front) {
  const title = h("h2", {}, gameName(game));
  if (!card) {
    const reload = button(t("link.reload"), () => location.reload(), "small");
    return h("section", { class: "card game slim", id: game }, title, h("p", "grow", t("home.broken")), reload);
  }
  const art = card.art && artView(card.art());
  const words = h("div", "pitch", title, h("p", "muted", tOr(`pitch.${game}`, "")));
  return h(
    "section",
    { class: card.hosted ? "card game slim" : "card game", id: game },
    art,
    words,
    ...(card.hosted ? hostedControls(game, front) : playControls(game, card, front)),
  );
}

/** @param {string} game @param {Front} front */
function hostedControls(game, { enter }) {
  const host = (/** @type {boolean} */ watch) => () => enter({ command: { type: "create", game, watch, keep: true } });
  return [h("div", "row", button(t("home.host"), host(true)), button(t("home.host_and_play"), host(false), "friend"))];
}

/** @param {string} game @param {Card} card @param {Front} front */
function playControls(game, card, { session, enter, ruleSets }) {
  let rules = preferredRules(card, ruleSets);
  const [chosen, about, board] = [h("span", "muted"), h("p", "muted"), h("a", {}, t("board.title"))];
  /** @param {string} type @param {object} [options] */
  const send = (type, options) => enter({ command: { type, game, rules: rules.name, ...options } });

  /** @param {Record<string, unknown>} [options] */
  async function play(options) {
    card.starting?.(rules);
    enter(await soloEntry(card, rules, options));
  }
  function quickMatch() {
    card.starting?.(rules);
    send("queue");
  }
  function describe() {
    setText(chosen, ruleSets.length > 1 ? ` · ${rulesName(rules.name)}` : "");
    setText(about, tOr(`about.${rules.name}`, ""));
    board.href = pageLink({ board: rules.name, game });
  }
  const choice = select(
    ruleSets.map(({ name }) => [name, rulesName(name)]),
    (name) => {
      rules = ruleSets[choice.selectedIndex];
      device.set(`rules.${game}`, name);
      describe();
      if (session.queue?.game === game) send("queue");
    },
  );
  choice.value = rules.name;
  describe();

  const others = [
    button(t("home.quick"), quickMatch, "small quick"),
    ...(card.more?.({ game, play }) ?? []),
    card.board && board,
  ];
  return [
    h(
      "div",
      "row ways",
      button(t("home.play"), () => play(), "primary"),
      button(t("home.invite"), () => send("create", { keep: true }), "friend"),
    ),
    h(
      "details",
      {},
      h("summary", {}, t("home.more"), chosen),
      h("div", "stack", ruleSets.length > 1 && labelled(t("rules"), choice), about, h("div", "row", ...others)),
    ),
  ];
}
