// A class's own page. Looking at it begins no lesson.
import { teachLink } from "../../lib/api.js";
import { button, fill, h, heading, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { listView } from "../../room/class/list.js";
import { tabsView } from "../../room/class/tabs.js";
import { dropEndedRemovals } from "../../room/roster.js";
import { confirmed } from "../../ui/notices.js";
import { gradebookLink, lessonButton, titleOf } from "./classes.js";
import { gradebookView } from "./gradebook.js";
import { keyCard } from "./key.js";
import { settingsView } from "./settings.js";

/** @import {Answer, Command, View} from "../../types.js" */
/** @import {ClassInfo} from "../../room/class/types.js" */
/** @import {Teaching} from "./page.js" */
/** @typedef {(command: Command) => Promise<Answer>} Change Sends a command for this class, and shows how it then stands. */

const CHECK_EVERY_MS = 3000;

/** @param {Teaching} teaching @param {ClassInfo} info @param {AbortSignal} signal @returns {View} */
export function classView(teaching, info, signal) {
  const { session } = teaching;
  const { code } = info;
  const refresh = () => session.ask({ type: "class_info", code });
  /** @type {Change} */
  async function change(command) {
    const answer = await session.request({ ...command, code });
    await refresh();
    return answer;
  }
  async function endLesson() {
    if (await confirmed("class.end_question", "class.end")) change({ type: "end_lesson" });
  }
  /** @param {boolean} renew */
  async function makeKey(renew) {
    const reply = await session.ask({ type: "host_key", code, renew });
    if (reply) await teaching.open(code, reply.key);
  }
  function hideKey() {
    teaching.key = undefined;
    draw();
    title.focus();
  }

  const [name, ways, key] = [h("bdi"), h("div", "row"), h("div")];
  const title = heading(name);
  const gradebook = gradebookView(teaching, info, signal);
  const list = listView((edit) => change({ type: "roster", ...edit }));
  const settings = settingsView(teaching, info, change, () => makeKey(true));
  const tabs = tabsView(
    [
      ["list", t("teach.pupils"), list.el],
      ["gradebook", t("teach.gradebook"), gradebook.el],
      ["settings", t("teach.settings"), settings.el],
    ],
    (tab) => {
      history.replaceState(null, "", tab === "gradebook" ? gradebookLink(code) : teachLink(code));
      if (tab === "gradebook") gradebook.show();
    },
  );
  // A lesson ends on this page, perhaps on the projector, so results show only when they are asked for.
  tabs.show(gradebookLink(code) === location.search + location.hash ? "gradebook" : "list");
  const body = h("section", "card stack", tabs.row, tabs.el);
  /** @type {boolean | undefined} */
  let wasInLesson;

  function draw() {
    setText(name, titleOf(info));
    if (info.in_lesson !== wasInLesson) {
      fill(
        ways,
        info.in_lesson && button(t("teach.end"), endLesson, "end-lesson"),
        lessonButton(info, "primary large"),
      );
    }
    wasInLesson = info.in_lesson;
    if (!info.in_lesson) dropEndedRemovals(code);
    // Nothing leads away from a new key until the teacher says that she has it.
    ways.hidden = body.hidden = Boolean(teaching.key);
    if (teaching.key) {
      if (!key.querySelector(".new-key")) fill(key, keyCard(info, teaching.key.text, hideKey));
    } else {
      const make = button(t("teach.make_key"), () => makeKey(false), "small");
      fill(key, !info.has_key && h("p", "note row", h("span", "grow", t("teach.no_key")), make));
    }
    list.update(info.pupils);
    settings.update(info);
    gradebook.update(info.pupils);
  }
  draw();
  // The lesson may have gone on in another tab meanwhile.
  const catchUp = async () => !document.hidden && (await refresh()) && gradebook.reload();
  document.addEventListener("visibilitychange", catchUp, { signal });
  /** Nothing tells a page outside the room that it was signed out, or that the lesson has ended. */
  function checkLater() {
    setTimeout(async () => {
      if (signal.aborted) return;
      await refresh();
      checkLater();
    }, CHECK_EVERY_MS);
  }
  checkLater();

  const facts = h("p", "muted", t("teach.facts", { code }));
  const back = h("a", { class: "all-classes", href: teachLink("") }, t("teach.all"));
  return {
    el: h("div", "stack class-page", h("div", "row spread", h("div", {}, back, title, facts), ways), key, body),
    handle(message) {
      gradebook.handle(message);
      if (message.type !== "class_info" || message.code !== code) return;
      if (JSON.stringify(message) === JSON.stringify(info)) return;
      info = message;
      draw();
    },
  };
}
