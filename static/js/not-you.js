import { button } from "./dom.js";
import { t } from "./i18n.js";
import { confirmed } from "./notices.js";
import { forgetPlayers } from "./players.js";

/** For a shared computer: the same page again, as nobody. @param {import("./types.js").Session} session */
export function notYouButton(session) {
  async function startAfresh() {
    if (!(await confirmed("own.afresh_question", "own.afresh", { values: { name: session.name } }))) return;
    session.quit();
    forgetPlayers();
    location.reload();
  }
  return button(t("own.not_you"), startAfresh, "small quiet not-you");
}
