import { h, row, table } from "../../lib/dom.js";
import { rulesName, t, tOr } from "../../lib/i18n.js";
import { answerField } from "../typing/field.js";
import { keysOf, sameKey } from "../typing/judge.js";
import { keyName } from "../typing/prompt.js";
import { alphabetOf, padKeys } from "./levels.js";

/** @import {LiveContext, Settings, View} from "./types.js" */

const SAMPLE_KEYS = 7;

/** The rules in short, and a field to try the keyboard in. @param {LiveContext} context @returns {View} */
export function guideView({ room, me, signal }) {
  const { settings } = room;
  const { levels = [], clock, time_bonus, length_time, on_wrong } = settings;
  const rows = levels.map(({ length, prompts, seconds, points }, index) =>
    row([index + 1, length, prompts, seconds, points].map(String)),
  );
  const heads = ["level", "length", "prompts", "seconds", "points"].map((name) => t(`column.${name}`));
  const facts = [
    ...aboutList(settings),
    t(`guide.${on_wrong}`),
    settings.lenient && t("guide.lenient"),
    length_time ? t("guide.length_time", { seconds: levels[0].seconds }) : t(`guide.clock_${clock}`),
    time_bonus && t("guide.bonus"),
  ];
  return {
    el: h(
      "div",
      "stack",
      room.players.some(({ id }) => id === me) && warmUp(settings, signal),
      h("h2", {}, h("bdi", {}, settings.list_name ?? rulesName(settings.name))),
      h("p", "muted", [tOr(`about.${settings.name}`, ""), ...facts].filter(Boolean).join(" ")),
      settings.name !== "custom" &&
        h("details", {}, h("summary", {}, t("guide.levels")), table(t("guide.levels"), heads, rows)),
    ),
  };
}

/** Such as "20 of 50 entries, shuffled." @param {Settings} settings */
function aboutList({ levels = [], entries, meanings, order, mode }) {
  if (!order || !entries) return [];
  const pool = mode === "recall" ? (meanings ?? 0) : entries;
  const asked = levels.reduce((sum, { prompts }) => sum + prompts, 0);
  return [
    t(asked < pool ? "guide.some" : "guide.all", { asked, count: pool, order: t(`guide.${order}`) }),
    mode === "recall" && t("guide.recall"),
    pool < entries && t("guide.no_meaning", { count: entries - pool }),
  ];
}

/** Keys from across an alphabet, so that both cases come up. A list brings its own. @param {Settings} settings */
function sampleOf(settings) {
  const alphabet = [...alphabetOf(settings)];
  if (alphabet.length === 0) return settings.sample ?? "";
  const count = Math.min(alphabet.length, SAMPLE_KEYS);
  const step = (alphabet.length - 1) / Math.max(1, count - 1);
  return Array.from({ length: count }, (_, index) => alphabet[Math.round(index * step)]).join("");
}

/** @param {Settings} settings @param {AbortSignal} signal */
function warmUp(settings, signal) {
  const { lenient = false } = settings;
  const sample = sampleOf(settings);
  if (!sample) return undefined;
  const field = answerField({
    padKeys: padKeys(settings),
    lenient,
    label: t("warm.field"),
    signal,
    changed(text, { clean, whole }) {
      const [wanted, typed] = [keysOf(sample, lenient), keysOf(text.trimStart(), lenient)];
      const slip = wanted.findIndex((key, index) => index < typed.length && !sameKey(key, typed[index]));
      if (whole) field.say(t("warm.good"));
      else if (!clean && slip >= 0 && !field.warned()) {
        field.say(t("warm.slip", { typed: keyName(typed[slip]), wanted: keyName(wanted[slip]) }));
      }
    },
    submitted: () => field.show({ text: sample }),
  });
  field.show({ text: sample });
  return h("div", "warm-up stack", h("h2", {}, t("warm.title")), field.el);
}
