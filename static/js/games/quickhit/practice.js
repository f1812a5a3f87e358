import { api, pageLink } from "../../lib/api.js";
import { t } from "../../lib/i18n.js";

/** @import {Entry} from "../../types.js" */
/** @import {Over, Settings} from "./types.js" */

/** @param {object} options @returns {Entry} */
const drill = (options) => ({ command: { type: "create", game: "quickhit", ...options }, ready: true });

/** In the order in which they came. @param {Over} over @param {string | null} player */
export function missedBy({ standings, missed_words = [] }, player) {
  const own = standings.find((standing) => standing.player === player)?.missed_prompts ?? [];
  return missed_words.filter(({ n }) => own.includes(n)).sort((a, b) => a.n - b.n);
}

/** The missed words, asked as they were in the match. @param {Over} over @param {string | null} player @param {Settings} settings */
export function wordsPractice(over, player, { mode, lenient }) {
  const missed = [...new Map(missedBy(over, player).map((word) => [word.text, word.hint ?? ""]))];
  const [words, hints] = [missed.map(([text]) => text), missed.map(([, hint]) => hint)];
  return words.length > 0 ? drill({ words, hints, mode, lenient, count: 0, list_name: t("missed.list") }) : undefined;
}

/** @param {string} match @param {string} player */
export const wordsPracticeLink = (match, player) => pageLink({ practice: match, player });

/** What a link with `practice` asks for: the words missed in that match. @param {URLSearchParams} query */
export async function practiceEntry(query) {
  const match = query.get("practice");
  if (!match) return undefined;
  /** @type {Over & {settings: Settings} | null} */
  const record = await api(`matches/${encodeURIComponent(match)}`);
  return record ? wordsPractice(record, query.get("player"), record.settings) : undefined;
}
