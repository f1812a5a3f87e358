import { t } from "../../lib/i18n.js";

/** Such as "Steps 3 to 5". @param {import("./types.js").Work} work */
export function workName({ kind, first_step: first = 0, last_step: last = 0, name }) {
  if (kind !== "steps") return name || t(`work.kind.${kind}`);
  return first === last ? t("work.step", { step: first }) : t("work.steps", { first, last });
}
