import { confirmed } from "./confirm.js";
import { button } from "./dom.js";
import { t } from "./i18n.js";
import { forgetPlayers } from "./players.js";

/** For a shared computer: the same page again, as nobody. @param {import("./types.js").Session} session */
export function notYouButton(session) {
  async function startAfresh() {
    if (!(await confirmed(t("own.afresh_question", { name: session.name }), t("own.afresh")))) return;
    session.quit();
    forgetPlayers();
    location.reload();
  }
  return button(t("own.not_you"), startAfresh, "small quiet not-you");
}
