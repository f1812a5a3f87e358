// What a teacher seldom needs: the class's name, its key, the computers that are signed in, and deleting it.
import { button, fill, form, h, labelled } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { confirmed } from "../../ui/notices.js";
import { LONGEST_NAME, titleOf } from "./classes.js";

/** @import {Child, Command} from "../../types.js" */
/** @import {ClassInfo, Computer} from "../../room/class/types.js" */
/** @import {Change} from "./class.js" */
/** @import {Teaching} from "./page.js" */

/** @param {string} title @param {Child[]} content */
const part = (title, ...content) => h("section", "stack", h("h2", {}, title), ...content);

/** @param {Teaching} teaching @param {ClassInfo} info @param {Change} change @param {() => unknown} renewKey */
export function settingsView({ session, open }, info, change, renewKey) {
  const name = h("input", { id: "class-name", value: info.name, required: true, maxlength: LONGEST_NAME });
  const rename = () => change({ type: "roster", class_name: name.value });
  const computers = h("ul", "computers");

  /** For what ends this computer's access to the class. @param {Command} command */
  async function leaveBy(command) {
    if ((await session.request({ ...command, code: info.code })).type === "ok") await open("");
  }
  /** @param {string} action The start of its texts' keys. @param {() => unknown} act */
  function askingButton(action, act) {
    const ask = () => confirmed(`${action}_question`, action, { values: { name: titleOf(info) } });
    return button(t(action), async () => (await ask()) && act(), `small ${action.replace(/\W|_/g, "-")}`);
  }
  const signOutHere = () => confirmed("teach.sign_out_question", "teach.sign_out");

  /** @param {Computer} computer */
  function computerRow({ id, since, remembered, current }) {
    const when = new Date(since).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const facts = t(remembered ? "teach.remembered_since" : "teach.tab_since", { when });
    const signOut = current
      ? async () => (await signOutHere()) && leaveBy({ type: "sign_out" })
      : () => change({ type: "sign_out", computer: id });
    const which = h("b", {}, t(current ? "teach.this_computer" : "teach.other_computer"));
    return h(
      "li",
      "row",
      h("span", "grow", which, " ", h("small", "muted", facts)),
      button(t("teach.sign_out"), signOut, "small"),
    );
  }

  const signOutAll = askingButton("teach.sign_out_all", () => leaveBy({ type: "sign_out", everywhere: true }));
  const remove = askingButton("teach.delete", () => leaveBy({ type: "delete_class" }));
  let drawn = "";
  return {
    el: h(
      "div",
      "stack settings",
      form("row", rename, labelled(t("teach.name"), name), h("button", "key", t("teach.rename"))),
      part(t("teach.computers"), computers, signOutAll),
      part(t("teach.key"), h("p", "muted", t("teach.renew_about")), askingButton("teach.renew", renewKey)),
      part(t("teach.delete"), h("p", "muted", t("teach.delete_about")), remove),
    ),
    /** @param {ClassInfo} next */
    update(next) {
      if (next.name !== info.name) name.value = next.name;
      info = next;
      if (JSON.stringify(info.computers) !== drawn) fill(computers, ...info.computers.map(computerRow));
      drawn = JSON.stringify(info.computers);
    },
  };
}
