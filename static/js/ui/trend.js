import { h } from "../lib/dom.js";

const [WIDTH, HEIGHT, MARGIN] = [320, 110, 16];

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const el = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) el.setAttribute(name, String(value));
  el.append(...children);
  return el;
}

/**
 * A figure over time as a line, oldest first. Its first, best and last values are written out.
 * @param {string} title
 * @param {{value: number, when: string}[]} points
 */
export function trendChart(title, points) {
  const values = points.map(({ value }) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const spots = values.map((value, index) => ({
    x: MARGIN + (WIDTH - 2 * MARGIN) * (values.length > 1 ? index / (values.length - 1) : 0.5),
    y: HEIGHT - 6 - (HEIGHT - 6 - MARGIN - 4) * (high > low ? (value - low) / (high - low) : 0.5),
  }));
  const written = new Set([0, values.lastIndexOf(high), values.length - 1]);
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}: ${values.slice(-10).join(", ")}` },
    svg("polyline", { points: spots.map(({ x, y }) => `${x},${y}`).join(" ") }),
    ...spots.map(({ x, y }, index) =>
      svg("circle", { cx: x, cy: y, r: 3 }, svg("title", {}, `${points[index].when}: ${values[index]}`)),
    ),
    ...[...written].map((index) => svg("text", { x: spots[index].x, y: spots[index].y - 7 }, String(values[index]))),
  );
  const span = h("p", "row spread muted", h("small", {}, points[0].when), h("small", {}, points.at(-1)?.when));
  return h("figure", "trend", h("figcaption", {}, title), picture, span);
}

const [LINE_WIDTH, LINE_HEIGHT, LINE_MARGIN] = [112, 34, 4];

/**
 * A line as small as a word. Lines with the same `low`, `high` and number of values can be compared.
 * @param {(number | undefined)[]} values Oldest first. The line passes over a gap.
 * @param {number} low
 * @param {number} high
 * @param {string} label
 */
export function sparkline(values, low, high, label) {
  const along = (/** @type {number} */ length, /** @type {number} */ share) =>
    (LINE_MARGIN + (length - 2 * LINE_MARGIN) * (Number.isFinite(share) ? share : 0.5)).toFixed(1);
  const spots = values.flatMap((value, index) => {
    if (value === undefined) return [];
    return [[along(LINE_WIDTH, index / (values.length - 1)), along(LINE_HEIGHT, (high - value) / (high - low))]];
  });
  const [cx, cy] = spots[spots.length - 1];
  return svg(
    "svg",
    { class: "sparkline", viewBox: `0 0 ${LINE_WIDTH} ${LINE_HEIGHT}`, role: "img", "aria-label": label },
    svg("polyline", { points: spots.join(" ") }),
    svg("circle", { cx, cy, r: 1.5 }),
  );
}
