import { button, fill, h } from "../../lib/dom.js";

/**
 * A row of buttons, and the one page that they show.
 * @param {[string, string, HTMLElement][]} pages Name, label and content.
 * @param {(name: string) => unknown} [shown]
 */
export function tabsView(pages, shown) {
  const el = h("div");
  const buttons = pages.map(([name, label]) => button(label, () => show(name), `small tab-${name}`));

  /** @param {string} wanted */
  function show(wanted) {
    for (const [index, [name, , content]] of pages.entries()) {
      buttons[index].removeAttribute("aria-current");
      if (name !== wanted) continue;
      buttons[index].setAttribute("aria-current", "true");
      fill(el, content);
    }
    shown?.(wanted);
  }
  return { row: h("div", "row", ...buttons), el, show };
}
