// What the reader saw: the grey profile above the bars fitted to it.

import { h, svg } from "../../lib/dom.js";

/** @typedef {{levels: number[], bars: [number, number][]}} Trace */

/**
 * @param {Trace} trace
 * @returns {HTMLElement}
 */
export function tracePlot({ levels, bars }) {
  const low = levels.reduce((a, b) => Math.min(a, b), Infinity);
  const high = levels.reduce((a, b) => Math.max(a, b), low + 1);
  const curve = levels.map((level, x) => `${x},${(66 - (62 * (level - low)) / (high - low)).toFixed(1)}`);
  /** @type {(kind: string, y: number, height: number) => SVGElement[]} */
  const blocks = (kind, y, height) =>
    bars.map(([from, to]) => svg("rect", { class: kind, x: from, width: to - from, y, height }));
  const caption =
    bars.length > 0
      ? "Grey level along the symbol, and beneath it the bars that fit best."
      : "Grey level across the bars.";
  const plot = svg(
    "svg",
    {
      viewBox: `0 0 ${Math.max(levels.length - 1, 1)} 100`,
      preserveAspectRatio: "none",
      "aria-hidden": true,
    },
    blocks("shade", 0, 74),
    svg("polyline", { points: curve.join(" ") }),
    blocks("bar", 74, 26),
  );
  return h("figure", { class: "trace" }, plot, h("figcaption", { class: "hint" }, caption));
}
