// Carries a player to another device, by a code that works once and not for long. The token is never shown.

import { serverInfo } from "../../lib/api.js";
import { button, fill, form, h, labelled, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { Link } from "../../net/link.js";
import { rememberPlayer } from "../../net/players.js";
import { keycaps, qrSource, reachableAt } from "../../ui/invite.js";
import { refusalText } from "../../ui/notices.js";

/** @import {Session, View} from "../../types.js" */

/** @param {Session} session @param {AbortSignal} signal @returns {View} */
export function departure(session, signal) {
  const ask = h(
    "p",
    {},
    button(t("own.get_code"), () => session.request({ type: "carry" })),
  );
  const el = h("div", { class: "stack", role: "status" }, ask);
  let timer = 0;
  signal.addEventListener("abort", () => clearTimeout(timer));
  return {
    el,
    async handle(message) {
      if (message.type !== "carry_code") return;
      const [base] = reachableAt(await serverInfo());
      const src = base && qrSource(`${base.replace(/\/?$/, "/")}?me#${message.code}`);
      const advice = t("own.code_advice", { count: Math.round(message.ms_left / 60_000) });
      fill(el, keycaps(message.code), src && h("img", { class: "qr", alt: t("own.qr"), src }), h("p", "muted", advice));
      clearTimeout(timer);
      timer = setTimeout(() => fill(el, ask), message.ms_left);
    },
  };
}

export function arrivalForm() {
  const plain = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  const code = h("input", { id: "carry", value: location.hash.slice(1), required: true, ...plain });
  const problem = h("p", { class: "hint", role: "alert" });
  /** @param {string} text */
  function fail(text) {
    link.close();
    setText(problem, text);
  }
  const link = new Link({
    opened: () => link.send({ type: "hello", name: "?", carry: code.value }),
    received(message) {
      if (message.type === "error") fail(refusalText(message));
      if (message.type !== "welcome") return;
      rememberPlayer(message.token, message.name, true);
      history.replaceState(null, "", "?me");
      location.reload();
    },
    closed: () => fail(t("own.no_connection")),
    woke() {},
  });
  // A second socket would find the code spent.
  const submit = () => link.active || link.open();
  return h(
    "div",
    {},
    form("row", submit, labelled(t("own.code"), code), h("button", "key", t("own.use_code"))),
    problem,
  );
}
