// Carries a person to another device, by a code that works once and not for long. The token is never shown.

import { serverInfo } from "../../lib/api.js";
import { button, fill, form, h, labelled, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { Link } from "../../net/link.js";
import { ownToken, switchPerson } from "../../net/person.js";
import { keycaps, qrSource, reachableAt } from "../../ui/invite.js";
import { choose, refusalText } from "../../ui/notices.js";
import { classesWarning, signOut } from "../../ui/preferences.js";

/** @import {Refusal, Session, View, Welcome} from "../../types.js" */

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

/** Uses a code up, on a connection of its own. @param {string} code @returns {Promise<Welcome | Refusal | undefined>} */
function redeem(code) {
  return new Promise((resolve) => {
    /** @param {Welcome | Refusal} [answer] */
    function end(answer) {
      link.close();
      resolve(answer);
    }
    const link = new Link({
      opened: () => link.send({ type: "hello", name: "?", carry: code }),
      received: (message) => (message.type === "welcome" || message.type === "error") && end(message),
      closed: () => end(),
      woke() {},
    });
    link.open();
  });
}

/** Makes this browser the person who has arrived, but asks first if its own would be lost. @param {Session} session @param {Welcome} arrived */
async function takeOver(session, arrived) {
  if (!ownToken()) return switchPerson(arrived, false, "?me");
  const [history, visited, taught] = await Promise.all([
    session.ask({ type: "history" }),
    session.ask({ type: "rooms" }),
    session.ask({ type: "classes" }),
  ]);
  if (session.me === arrived.player) return location.replace("?me");
  // What the server would not tell may be anything.
  const isEmpty = [history?.matches, visited?.rooms, taught?.classes].every((list) => list?.length === 0);
  const question = t("own.replace_question", { name: session.name, arrived: arrived.name });
  // Someone who has another device goes on there, and is not merged.
  const answers = ["cancel", ...(history?.devices === 1 ? ["own.keep_both"] : []), "own.replace"];
  const answer = isEmpty ? "own.replace" : await choose(question, answers, classesWarning(taught?.classes));
  if (answer === "cancel") return;
  await signOut(session, taught?.classes);
  switchPerson(arrived, answer === "own.keep_both", "?me");
}

/** @param {Session} session */
export function arrivalForm(session) {
  const plain = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  const code = h("input", { id: "carry", value: location.hash.slice(1), required: true, ...plain });
  const problem = h("p", { class: "hint", role: "alert" });
  /** A code works once, so a second press, or one after Cancel, goes on from the first. @type {Map<string, ReturnType<typeof redeem>>} */
  const used = new Map();
  async function submit() {
    const { value } = code;
    if (!used.has(value)) used.set(value, redeem(value));
    const answer = await used.get(value);
    if (answer?.type === "welcome") {
      setText(problem, "");
      return takeOver(session, answer);
    }
    used.delete(value);
    setText(problem, answer ? refusalText(answer) : t("own.no_connection"));
  }
  return h(
    "div",
    {},
    form("row", submit, labelled(t("own.code"), code), h("button", "key", t("own.use_code"))),
    problem,
  );
}
