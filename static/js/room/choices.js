import { loadPart } from "../games/catalog.js";
import { forgetRules, ruleSets } from "../lib/api.js";
import { LATER, loadAssets, PAGE } from "../lib/assets.js";
import { button, fill, h, labelled, select } from "../lib/dom.js";
import { rulesName, t } from "../lib/i18n.js";

/** @import {Game, OptionsContext, OptionsView} from "../types.js" */

/** What the host can choose: the shell's part around the game's. @param {OptionsContext} context @param {Game} game */
export async function loadChoices(context, game) {
  const { session, room } = context;
  const [own, sets] = await Promise.all([
    game.options && loadPart(room.game, game.options),
    // Without the list, the room's own rules are the only choice.
    ruleSets(room.game).catch(() => forgetRules()),
    loadAssets(PAGE, LATER),
  ]);
  return choicesView({ ...context, room: session.room ?? room }, own?.view, sets?.map(({ name }) => name) ?? []);
}

/**
 * @param {OptionsContext} context
 * @param {((context: OptionsContext) => OptionsView) | undefined} ownView
 * @param {string[]} offered
 * @returns {OptionsView}
 */
function choicesView(context, ownView, offered) {
  const { session } = context;
  let { room } = context;
  const own = ownView?.(context);
  const rules = select([], (name) => session.ask({ type: "configure", rules: name }));
  const rulesField = labelled(t("rules"), rules);
  const listed = h("input", { type: "checkbox" });
  listed.addEventListener("change", () => session.ask({ type: "configure", listed: listed.checked }));
  const download = button(
    t("host.download"),
    () => session.ask({ type: "export", language: document.documentElement.lang }),
    "small",
  );
  const more = h(
    "details",
    "more",
    h("summary", {}, t("host.more")),
    h("div", "stack", own?.more, h("label", "check", listed, t("host.listed"))),
  );

  function draw() {
    const names = [...new Set([...offered, room.rules])];
    if (names.join() !== [...rules.options].map(({ value }) => value).join()) {
      fill(rules, ...names.map((name) => h("option", { value: name }, rulesName(name))));
    }
    rules.value = room.rules;
    rulesField.hidden = names.length < 2;
    listed.checked = room.listed;
    download.hidden = room.played === 0;
  }

  return {
    el: h("div", "choices", rulesField, own?.el, more, download),
    roster: own?.roster,
    settled: async () => own?.settled?.(),
    handle(message) {
      if (message.type === "room") room = message;
      // After a refusal the controls go back to what is true.
      if (message.type === "room" || message.type === "error") draw();
      return own?.handle?.(message);
    },
  };
}
