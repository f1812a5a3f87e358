import { button, h, labelled, setText } from "../../dom.js";
import { t } from "../../i18n.js";
import { tab } from "../../storage.js";

/** The host's field for a list of their own. @param {(words: string[]) => void} use */
export function ownWords(use) {
  const text = h("textarea", { id: "words", rows: 5, spellcheck: "false" }, tab.text("words"));
  const file = h("input", { type: "file", class: "unseen", accept: ".txt,.csv,text/plain" });
  const status = h("p", { class: "hint", id: "words-status", role: "status" });

  /** The field's lines, once they have passed. @type {string[] | undefined} */
  let words;
  let sent = "";
  let custom = false;

  function describe() {
    const inUse = custom && sent === text.value;
    if (words) setText(status, t(inUse ? "words.in_use" : "words.count", { count: words.length }));
  }
  async function check() {
    words = undefined;
    const parsed = (await import("./words.js")).parseWords(text.value);
    if (parsed.problem) return setText(status, t(...parsed.problem));
    words = parsed.words;
    tab.set("words", text.value);
    describe();
  }
  async function apply() {
    // No waiting for a list that has passed, so that it is sent before the click that took the focus starts the race.
    if (!words) await check();
    if (!words) return;
    sent = text.value;
    use(words);
  }
  // A list counts once it is pasted or left, or a host who goes straight to Start would race the old rules.
  text.addEventListener("input", (event) => {
    words = undefined;
    if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") apply();
    else check();
  });
  text.addEventListener("change", () => sent === text.value || apply());
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    const { decode, LARGEST_FILE } = await import("./words.js");
    if (chosen.size > LARGEST_FILE) return setText(status, t("words.large"));
    const content = decode(new Uint8Array(await chosen.arrayBuffer()));
    file.value = "";
    if (content === undefined) return setText(status, t("words.encoding"));
    text.value = content;
    words = undefined;
    apply();
  });

  const parts = [labelled(t("words.paste"), text), h("label", "key file", t("words.file"), file), status];
  const body = h("div", "stack", ...parts, button(t("words.use"), apply));
  return {
    el: h("details", "own-words", h("summary", {}, t("rules.custom")), body),
    /** @param {boolean} ownWords Whether the room races a list. @param {boolean} refused */
    update(ownWords, refused) {
      custom = ownWords;
      if (refused) sent = "";
      describe();
    },
  };
}
