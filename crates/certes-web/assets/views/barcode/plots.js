// What the reader saw: outlines on the picture, and the grey profile above the bars fitted to it.

import { h, svg } from "../../lib/dom.js";

/** @typedef {{levels: number[], bars: [number, number][]}} Trace */
/** @typedef {{corners: [number, number][], mark: string, isRead: boolean}} Outline */

/**
 * Read symbols are outlined solid and the others dashed, each with the mark that heads its card.
 * @param {HTMLImageElement} image
 * @param {{width: number, height: number}} size of the picture that the corners refer to
 * @param {Outline[]} outlines
 * @returns {HTMLElement}
 */
export function outlined(image, { width, height }, outlines) {
  const radius = Math.max(width, height) / 42;
  /** @type {(at: number, size: number) => number} */
  const inside = (at, size) => Math.min(Math.max(at, radius), size - radius);
  const shapes = outlines.map(({ corners, mark, isRead }) => {
    const [x, y] = [inside(corners[0][0], width), inside(corners[0][1], height)];
    return svg(
      "g",
      { class: isRead ? "read" : "unread" },
      svg("polygon", { points: corners.join(" ") }),
      svg("circle", { cx: x, cy: y, r: radius }),
      svg("text", { x, y, "font-size": 1.25 * radius }, mark),
    );
  });
  const overlay = svg("svg", { viewBox: `-0.5 -0.5 ${width} ${height}`, "aria-hidden": true }, shapes);
  const frame = h("div", { class: "outlined" }, image, overlay);
  frame.style.setProperty("--shape", String(width / height));
  return frame;
}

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
