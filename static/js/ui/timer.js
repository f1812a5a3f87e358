import { h, setText } from "../lib/dom.js";
import { seconds, t } from "../lib/i18n.js";
import { announce } from "./notices.js";

// The bar empties this early, so that a move sent at its very end still counts despite jitter.
const MARGIN_MS = 100;
const LOW_MS = 5000;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Calls `draw` on every frame for as long as a view lasts; with reduced motion, ten times a second.
 * @param {AbortSignal} signal
 * @param {() => void} draw
 */
export function everyFrame(signal, draw) {
  requestAnimationFrame(() => {
    if (signal.aborted) return;
    draw();
    if (calm.matches) setTimeout(everyFrame, 90, signal, draw);
    else everyFrame(signal, draw);
  });
}

/**
 * A draining bar. It is drawn from the deadline and never counts ticks, so a hidden tab cannot put it out.
 * @param {import("../types.js").Context} context
 */
export function timerBar({ now, signal, session }) {
  const [bar, digits] = [h("i"), h("b")];
  const el = h("div", { class: "timer", role: "timer", "aria-label": t("time_left") }, h("span", {}, bar), digits);
  let [deadline, total, standing] = [0, 1, 0];
  let running = false;

  const left = () => (running ? Math.max(0, deadline - now()) : standing);
  function draw() {
    const low = running && left() < Math.min(LOW_MS, total / 2);
    if (low && session && !el.classList.contains("low")) announce(t("time_low"));
    el.classList.toggle("low", low);
    // With reduced motion it moves once a second until time is short.
    const step = calm.matches && !low ? 1000 : 100;
    const shown = Math.floor(left() / step) * step;
    bar.style.transform = `translateX(${100 * Math.min(0, (calm.matches ? shown : left()) / total - 1)}%)`;
    setText(digits, seconds(shown, step === 100 ? 1 : 0));
  }
  everyFrame(signal, draw);

  return {
    el,
    /** @param {{at: number, ms_left: number}} message @param {number} ms The length of the whole bar. */
    start({ at, ms_left }, ms) {
      [deadline, total, running] = [at + ms_left - MARGIN_MS, ms, true];
      draw();
    },
    stop(ms = left()) {
      [standing, running] = [ms, false];
      total = Math.max(total, ms);
      draw();
    },
  };
}
