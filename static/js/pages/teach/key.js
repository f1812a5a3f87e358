// A class's key, the one time that it is known. It is covered at first, since the page may be on a projector.
import { button, h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { copyFrom } from "../../ui/invite.js";
import { titleOf } from "./classes.js";

/** @param {{code: string, name: string}} info @param {string} key @param {() => void} done */
export function keyCard(info, key, done) {
  const lines = [
    t("teach.sheet_title", { name: titleOf(info) }),
    t("teach.sheet_code", { code: info.code }),
    t("teach.sheet_key", { key }),
    t("teach.sheet_use"),
  ];
  const field = h("input", { id: "new-key", class: "unseen", readonly: true, tabindex: -1, value: key });
  field.setAttribute("aria-label", t("teach.key"));
  const cover = h("p", { class: "covered", "aria-hidden": "true" }, key.replace(/[^-]/g, "•"));
  const said = h("p", { class: "muted", role: "status" });

  function save() {
    // The mark at the start tells an older Notepad that the file is UTF-8.
    const file = new Blob(["\ufeff", ...lines.map((line) => `${line}\r\n`)], { type: "text/plain" });
    const href = URL.createObjectURL(file);
    h("a", { href, download: `QuickHit-key-${info.code}.txt` }).click();
    setText(said, t("teach.saved"));
  }
  const copy = button(t("teach.copy"), async () => {
    setText(said, t((await copyFrom(field)) ? "teach.copied" : "teach.not_copied"));
    copy.focus();
  });
  const show = button(
    t("teach.show_key"),
    () => {
      cover.hidden = !field.classList.toggle("unseen");
      field.tabIndex = cover.hidden ? 0 : -1;
      setText(show, t(cover.hidden ? "teach.hide_key" : "teach.show_key"));
    },
    "small quiet",
  );

  return h(
    "section",
    "card stack new-key",
    h("h2", {}, t("teach.key_title")),
    h("p", {}, t("teach.key_about")),
    h("p", "note", t("teach.key_warning")),
    h("div", "row", cover, field, show),
    h(
      "div",
      "row",
      button(t("teach.save"), save, "primary"),
      copy,
      button(t("teach.print"), () => print()),
    ),
    said,
    button(t("teach.key_done"), done, "mint key-done"),
    h("div", "printed", ...lines.map((line) => h("p", {}, line))),
  );
}
