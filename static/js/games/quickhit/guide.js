import { h, row, table } from "../../dom.js";
import { rulesName, t, tOr } from "../../i18n.js";
import { answerField, PAD_KEYS } from "../typing/field.js";
import { judge, keysOf, sameKey } from "../typing/judge.js";
import { keyName } from "../typing/prompt.js";
import { alphabetOf } from "./levels.js";

/** @import {LiveContext, Settings, View} from "./types.js" */

/** The rules in short, and a field to try the keyboard in. @param {LiveContext} context @returns {View} */
export function guideView({ room, me, signal }) {
  const { settings } = room;
  const { levels = [], clock, time_bonus, length_time, on_wrong } = settings;
  const rows = levels.map(({ length, prompts, seconds, points }, index) =>
    row([index + 1, length, prompts, seconds, points].map(String)),
  );
  const heads = ["level", "length", "prompts", "seconds", "points"].map((name) => t(`column.${name}`));
  const facts = [
    t(`guide.${on_wrong}`),
    t(`guide.clock_${clock}`),
    length_time && t("guide.length_time"),
    time_bonus && t("guide.bonus"),
  ];
  return {
    el: h(
      "div",
      "stack",
      room.players.some(({ id }) => id === me) && warmUp(settings, signal),
      h("h2", {}, rulesName(settings.name)),
      h("p", "muted", [tOr(`about.${settings.name}`, ""), ...facts].filter(Boolean).join(" ")),
      h("details", {}, h("summary", {}, t("guide.levels")), table(t("guide.levels"), heads, rows)),
    ),
  };
}

/** Keys from across the rule set's alphabet, so that both cases come up. @param {Settings} settings */
function sampleOf(settings) {
  const alphabet = [...alphabetOf(settings)];
  if (alphabet.length === 0) return "quick";
  const count = Math.min(alphabet.length, PAD_KEYS.length);
  const step = (alphabet.length - 1) / Math.max(1, count - 1);
  return Array.from({ length: count }, (_, index) => alphabet[Math.round(index * step)]).join("");
}

/** @param {Settings} settings @param {AbortSignal} signal */
function warmUp(settings, signal) {
  const sample = sampleOf(settings);
  // The page is not told a list's words, and they may well need an input method.
  const anyScript = !alphabetOf(settings) && settings.name !== "words";
  const field = answerField({
    alphabet: alphabetOf(settings),
    label: t("warm.field"),
    signal,
    changed(text, clean) {
      const [wanted, typed] = [keysOf(sample), keysOf(text.trimStart())];
      const slip = wanted.findIndex((key, index) => index < typed.length && !sameKey(key, typed[index]));
      if (judge(sample, text) === "right") field.say(t("warm.good"));
      else if (anyScript && judge(sample, text) === "input_method") field.say(t("warm.other_script"));
      else if (!clean && slip >= 0 && !field.warned()) {
        field.say(t("warm.slip", { typed: keyName(typed[slip]), wanted: keyName(wanted[slip]) }));
      }
    },
    submitted: () => field.show(sample),
  });
  field.show(sample);
  return h("div", "warm-up stack", h("h2", {}, t("warm.title")), field.el);
}
