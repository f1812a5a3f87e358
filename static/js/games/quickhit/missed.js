import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { practiseButton } from "../typing/results.js";
import { missedBy, wordsPractice, wordsPracticeLink } from "./practice.js";

/** @import {Context, MissedWord, Over} from "./types.js" */

const MOST_MISSED = 20;

/** @param {string} title @param {MissedWord[]} words @param {(word: MissedWord) => Node | false} note */
function card(title, words, note) {
  const item = (/** @type {MissedWord} */ word) =>
    h("li", {}, h("b", {}, h("bdi", {}, word.text)), word.hint && h("bdi", "muted", word.hint), note(word));
  const list = h("ul", { translate: "no", tabindex: 0, "aria-label": title }, ...words.map(item));
  return h("section", "card stack missed", h("h2", {}, title), list);
}

/** The player's own, to practise. @param {Context} context @param {Over} over */
export function ownMissedWords({ me, room, session }, over) {
  const practice = wordsPractice(over, me, room.settings);
  if (!session || !practice) return undefined;
  const el = card(t("missed.own"), missedBy(over, me), () => false);
  el.append(practiseButton(session, t("missed.practise"), practice, wordsPracticeLink(over.match, me)));
  return el;
}

/** For the host of several typists, or of any whom they watch. @param {Context} context @param {Over} over */
export function roomsMissedWords({ me, room, session }, { standings, missed_words = [] }) {
  const people = standings.filter(({ bot }) => !bot);
  if (!session || room.host !== me || missed_words.length === 0) return undefined;
  if (people.every(({ player }) => player === me)) return undefined;
  const share = (/** @type {MissedWord} */ { players }) =>
    h("small", {}, t("missed.by", { players, count: people.length }));
  const el = card(t("missed.room"), missed_words.slice(0, MOST_MISSED), share);
  el.classList.add("by-room");
  return el;
}
