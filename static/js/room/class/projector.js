// The screen of someone who watches a hosted room: every name as large as the window allows.

import { h } from "../../lib/dom.js";
import { t, tOr } from "../../lib/i18n.js";
import { isClass } from "../../net/seats.js";
import { tilesView } from "../../ui/standings.js";

/** @import {Ended} from "../panels.js" */
/** @import {LiveContext, MatchOver, Standing, View} from "../../types.js" */

// Any list of names whose style sets `--beside` and `--high`, in em, is fitted: a game's too.
const [GAP_EM, LARGEST_PX, BOTTOM_PX, MOST_COLUMNS] = [0.4, 34, 20, 8];
// A name is shown whole up to about 28 letters. A longer one is shortened if it would make all too small to read.
const [WHOLE_EM, READABLE_PX] = [17, 18];
// A phone on its side is as wide as a small projector.
const WIDE = matchMedia("(min-width: 50rem) and (min-height: 26rem), (min-width: 50rem) and (any-pointer: fine)");

/** @param {HTMLElement} list @param {CanvasRenderingContext2D} ruler */
function fit(list, ruler) {
  const style = getComputedStyle(list);
  // How wide a tile is without its name, and how high it must be.
  const [beside, high] = ["--beside", "--high"].map((name) => Number(style.getPropertyValue(name)));
  const items = beside ? [...list.children].filter((item) => item.getClientRects().length > 0) : [];
  if (items.length === 0) return;
  ruler.font = `700 100px ${style.fontFamily}`;
  const names = items.map((item) => item.querySelector("bdi")?.textContent ?? "");
  const widest = Math.max(...names.map((name) => ruler.measureText(name).width)) / 100;
  const px = (/** @type {string} */ length) => Number.parseFloat(length);
  const width = list.clientWidth - px(style.paddingLeft) - px(style.paddingRight);
  const top = list.getBoundingClientRect().top + scrollY + px(style.paddingTop);
  const height = Math.max(innerHeight / 3, innerHeight - top - px(style.paddingBottom) - BOTTOM_PX);
  const most = Number(style.getPropertyValue("--most-columns")) || MOST_COLUMNS;
  const layouts = Array.from({ length: most }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(items.length / (index + 1))];
    const [whole, shortened] = [widest, Math.min(widest, WHOLE_EM)].map(
      (em) => width / columns / (em + beside + GAP_EM),
    );
    const size = Math.min(LARGEST_PX, Math.max(whole, Math.min(shortened, READABLE_PX)), height / rows / high);
    return { columns, rows, size };
  });
  const { columns, rows, size } = layouts.reduce((best, layout) => (layout.size > best.size ? layout : best));
  const row = Math.min(height / rows, 2 * high * size);
  const name = `${Math.min(widest, width / columns / size - beside - GAP_EM) + 0.2}em`;
  const values = { columns, rows, size: `${size.toFixed(1)}px`, row: `${row.toFixed(1)}px`, name };
  for (const [name, value] of Object.entries(values)) list.style.setProperty(`--${name}`, String(value));
}

/** @param {LiveContext} context @returns {View} */
function screenView({ session, signal }) {
  const el = h("span", { hidden: true });
  const ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
  let [watching, frame] = [true, 0];
  function fitAll() {
    document.documentElement.classList.toggle("projecting", watching && WIDE.matches);
    const room = el.closest(".room");
    if (room) resized.observe(room);
    for (const list of room?.querySelectorAll("ul, ol") ?? []) fit(/** @type {HTMLElement} */ (list), ruler);
  }
  function fitSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fitAll);
  }
  // A list that a view draws later changes the room's height.
  const resized = new ResizeObserver(fitSoon);
  addEventListener("resize", fitSoon, { signal });
  signal.addEventListener("abort", () => {
    resized.disconnect();
    cancelAnimationFrame(frame);
    document.documentElement.classList.remove("projecting");
  });
  return {
    el,
    handle(message) {
      if (message.type !== "room") return;
      watching = message.start === "host" && message.watchers.some(({ id }) => id === session.me);
      fitSoon();
    },
  };
}

/** Results that have a speed, in brief. The game's own table follows. A class is shown only that. @param {LiveContext} context @param {Ended} ended */
function briefView({ room }, { game, over }) {
  const { standings, reason, unit } = /** @type {MatchOver & {unit?: string}} */ (over);
  if (!unit || isClass(room) || reason === "cancelled") return { el: h("span", { hidden: true }) };
  const entries = standings.map((/** @type {Standing & {speed?: number}} */ standing) => ({
    ...standing,
    rank: standing.score > 0 ? standing.rank : 0,
    figure: String(game.points ? standing.score : Math.round(standing.speed ?? 0)),
  }));
  const title = `${t("results.standings")} · ${game.points ? t("column.score") : tOr(`column.${unit}`, unit)}`;
  return { el: h("section", "brief card stack", h("h2", {}, title), tilesView(entries)) };
}

/** @type {import("../panels.js").Panel} */
export const projectorView = (context, _place, ended) => (ended ? briefView(context, ended) : screenView(context));
