// A picture with what was found in it outlined.

import { h, svg } from "./dom.js";

/** @typedef {{corners: [number, number][], mark: string, isRead: boolean}} Outline */

/**
 * What was read is outlined solid and the rest dashed, each with its mark.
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
