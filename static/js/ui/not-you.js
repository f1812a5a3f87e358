import { button } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { forgetPlayers } from "../net/players.js";
import { confirmed } from "./notices.js";

/** For a shared computer: the same page again, as nobody. @param {import("../types.js").Session} session */
export function notYouButton(session) {
  async function startAfresh() {
    if (!(await confirmed("own.afresh_question", "own.afresh", { values: { name: session.name } }))) return;
    session.quit();
    forgetPlayers();
    location.reload();
  }
  return button(t("own.not_you"), startAfresh, "small quiet not-you");
}
