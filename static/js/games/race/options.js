import { h, labelled, select } from "../../lib/dom.js";
import { seconds, t } from "../../lib/i18n.js";
import { withTypingOptions } from "../typing/options.js";
import { ownList } from "../typing/own-list.js";

/** @import {OptionsContext, OptionsView} from "../../types.js" */
/** @import {Settings} from "./types.js" */

const LENGTHS = [0, 15, 30, 60, 120, 180, 300];
const LONGEST_TEXT = 10_000;

/** @param {number} length */
const choiceOf = (length) => [String(length), length ? seconds(length * 1000, 0) : t("race.finish_line")];

/** What the host can set. @param {OptionsContext<Settings>} context @returns {OptionsView} */
function view(context) {
  const length = select(LENGTHS.map(choiceOf), (value) =>
    context.session.ask({ type: "configure", seconds: Number(value) }),
  );
  length.id = "seconds";
  const text = ownList(context, {
    label: t("rules.custom"),
    reads: { kind: "text", longest: LONGEST_TEXT },
    fields: (list) => ({ text: list.text }),
  });
  const el = h("div", "stack", labelled(t("race.length"), length), text.el);

  return withTypingOptions(context, { ...text, el }, ({ settings }) => {
    const [value, label] = choiceOf(settings.seconds ?? 0);
    // A rule file or a program may give a length that the menu lacks.
    if (![...length.options].some((option) => option.value === value)) length.append(h("option", { value }, label));
    length.value = value;
  });
}

export default { view };
