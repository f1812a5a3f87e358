// The teacher's private link. It is copied unseen, since this page is often on a projector.
import { pageLink, serverInfo } from "../../lib/api.js";
import { button, h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { copyFrom, reachableAt } from "../../ui/invite.js";
import { guarded } from "./guarded.js";

/** @import {LiveContext, View} from "../../types.js" */

/** @param {LiveContext} context @returns {View} */
export function keyView({ session, room }) {
  const field = h("input", {
    id: "private-link",
    class: "unseen",
    readonly: true,
    tabindex: -1,
    "aria-label": t("class.key"),
  });
  field.addEventListener("focus", () => field.select());
  const said = h("p", { class: "muted", role: "status" });
  const base = serverInfo().then((info) => reachableAt(info)[0] ?? location.origin + location.pathname);

  const copy = button(
    t("class.copy"),
    async () => {
      setText(said, t((await copyFrom(field)) ? "class.copied" : "class.not_copied"));
      copy.focus();
    },
    "primary",
  );
  const show = button(
    t("class.show"),
    () => {
      const hidden = field.classList.toggle("unseen");
      field.tabIndex = hidden ? -1 : 0;
      setText(show, t(hidden ? "class.show" : "class.hide"));
    },
    "small",
  );
  const renew = guarded(t("class.renew"), t("class.renew_question"), async () => {
    const answer = await session.request({ type: "host_key", renew: true });
    if (answer.type === "ok") setText(said, t("class.renewed"));
  });
  copy.disabled = true;
  session.request({ type: "host_key" });

  return {
    el: h("div", "stack", h("p", {}, t("class.key_about")), h("div", "row", copy, show, ...renew), field, said),
    async handle(message) {
      if (message.type !== "host_key") return;
      const invite = (await base).replace(/\/?$/, "/") + pageLink({ room: room.code });
      field.value = `${invite}#${new URLSearchParams({ key: message.key })}`;
      copy.disabled = false;
    },
  };
}
