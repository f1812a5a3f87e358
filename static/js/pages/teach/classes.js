// "Teach": the classes that this computer is signed in to, a new class, and signing in.
import { inShownOrder, usualRules } from "../../games/catalog.js";
import { lessonLink, teachLink } from "../../lib/api.js";
import { fill, form, h, heading, labelled, setText } from "../../lib/dom.js";
import { t, tOr } from "../../lib/i18n.js";
import { refusalText } from "../../ui/notices.js";
import { readPrivateLink } from "./private-link.js";

/** @import {Card, Settings, View} from "../../types.js" */
/** @import {TaughtClass} from "../../room/class/types.js" */
/** @import {Teaching} from "./page.js" */

export const LONGEST_NAME = 60;

/** A class that was made by protocol, or by an earlier release, may have no name. @param {{code: string, name: string}} it */
export const titleOf = ({ code, name }) => name || t("teach.unnamed", { code });

/** @param {string} code */
export const gradebookLink = (code) => `${teachLink(code)}#gradebook`;

/** The link that begins a lesson, or leads back to the one under way. @param {{code: string, in_lesson: boolean}} it @param {string} kind */
export const lessonButton = ({ code, in_lesson }, kind) =>
  h("a", { class: `key open-lesson ${kind}`, href: lessonLink(code) }, t(in_lesson ? "teach.resume" : "teach.open"));

/**
 * @param {Teaching} teaching
 * @param {Map<string, Card | undefined>} cards
 * @param {Settings[]} ruleSets
 * @param {string} code Of a class that was asked for, and that this computer is not signed in to.
 * @returns {View}
 */
export function classesView(teaching, cards, ruleSets, code) {
  const own = h("section", { class: "card stack own-classes", hidden: true });
  teaching.session.ask({ type: "classes" }).then((reply) => {
    own.hidden = !reply?.classes.length;
    fill(own, h("h2", {}, t("teach.yours")), h("ul", {}, ...(reply?.classes ?? []).map(classRow)));
  });
  const [fresh, signIn] = [newClassForm(teaching, cards, ruleSets), signInForm(teaching, code)];
  const intro = h("div", {}, heading(t("teach.title")), h("p", "muted", t("teach.about")));
  const parts = code ? [h("div", "columns", signIn.el, fresh), own] : [own, h("div", "columns", fresh, signIn.el)];
  return { el: h("div", "stack", intro, ...parts), ...(code && { focus: signIn.focus }) };
}

/** @param {TaughtClass} it */
function classRow(it) {
  const facts = [it.code, t("teach.pupil_count", { count: it.pupils })].join(" · ");
  return h(
    "li",
    "row",
    h("span", "grow", h("a", { href: teachLink(it.code) }, h("bdi", {}, titleOf(it))), " ", h("small", "muted", facts)),
    h("a", { class: "key small", href: gradebookLink(it.code) }, t("teach.gradebook")),
    lessonButton(it, "small primary"),
  );
}

/** @param {Teaching} teaching @param {Map<string, Card | undefined>} cards @param {Settings[]} ruleSets */
function newClassForm({ session, open }, cards, ruleSets) {
  const name = h("input", { id: "class-name", required: true, pattern: ".*\\S.*", maxlength: LONGEST_NAME });
  Object.assign(name, { autocomplete: "off", placeholder: t("teach.name_example") });
  const submit = h("button", "key primary", t("teach.create"));

  async function create() {
    submit.disabled = true;
    const [[game, card]] = inShownOrder(cards);
    const sets = ruleSets.filter((it) => it.game === game);
    const options = { game, rules: usualRules(card, sets).name, ...card?.forClass };
    const command = { type: "create", ...options, watch: true, keep: true, class_name: name.value };
    const code = (await session.go(command)).type === "ok" && session.room?.code;
    if (code) {
      // Whoever creates a class is in its first lesson, but this teacher has a key to save and pupils to list first.
      await session.request({ type: "end_lesson", code });
      await open(code, (await session.ask({ type: "host_key", code }))?.key);
    }
    submit.disabled = false;
  }

  const fields = [labelled(t("teach.name"), name), h("p", "muted", t("teach.any_game"))];
  return form("card stack new-class", create, h("h2", {}, t("teach.new")), ...fields, submit);
}

/** @param {Teaching} teaching @param {string} value */
function signInForm({ session, open }, value) {
  // Not a password field, since the browser of a shared computer would offer to save the key.
  const plain = { required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  const code = h("input", { id: "class-code", value, ...plain });
  const key = h("input", { id: "class-key", class: "masked", ...plain });
  const show = h("input", { type: "checkbox" });
  show.addEventListener("change", () => key.classList.toggle("masked", !show.checked));
  const remember = h("input", { id: "remember", type: "checkbox" });
  const refusal = h("p", { class: "refusal", role: "alert" });
  for (const field of [code, key]) {
    field.addEventListener("input", (event) => {
      setText(refusal, "");
      // A link that is being typed must stay whole until its last character.
      if (/** @type {InputEvent} */ (event).data?.length !== 1) splitLink(field);
    });
  }

  /** @param {HTMLInputElement} field */
  function splitLink(field) {
    const link = readPrivateLink(field.value);
    if (!link) return;
    field.value = "";
    code.value = link.code;
    if (link.key) key.value = link.key;
  }

  async function signIn() {
    for (const field of [code, key]) splitLink(field);
    const command = { type: "sign_in", code: code.value, key: key.value, remember: remember.checked };
    const answer = await session.request(command);
    if (answer.type === "ok") await open(command.code);
    else setText(refusal, tOr(`teach.refused.${answer.code}`, refusalText(answer)));
  }

  const el = form(
    "card stack sign-in",
    signIn,
    h("h2", {}, t("teach.sign_in_title")),
    h("p", "muted", t(value ? "teach.needs_key" : "teach.sign_in_about")),
    labelled(t("teach.code"), code),
    labelled(t("teach.key"), key),
    h("label", "check", show, t("teach.show_key")),
    h("label", "check", remember, h("span", {}, t("teach.remember"), h("small", "muted", t("teach.remember_about")))),
    refusal,
    h("button", "key", t("teach.sign_in")),
  );
  return { el, focus: () => key.focus() };
}
