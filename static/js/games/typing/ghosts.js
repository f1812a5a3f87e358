import { pageLink } from "../../lib/api.js";
import { t } from "../../lib/i18n.js";

/** The link that races a stored run. @param {string} game @returns {import("../../types.js").RunLink} */
export const ghostLink = (game) => (ghost, player) => ({
  href: pageLink({ ghost, player, game }),
  label: t("replay.race"),
});

/** What such a link asks for, if this is one. @param {string} game @param {URLSearchParams} query */
export function ghostEntry(game, query) {
  const ghost = query.get("ghost");
  return ghost ? { command: { type: "create", game, ghost, ghost_player: query.get("player") } } : undefined;
}
