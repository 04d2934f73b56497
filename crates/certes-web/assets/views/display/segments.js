// Draws a seven-segment display. The groups of a bit row give its parts: 7 bits a digit, 8 with a point, 2 a colon.

import { svg } from "../../lib/dom.js";

/**
 * How to draw one segment.
 * @typedef {object} Look
 * @property {string} kind its classes
 * @property {string} [letter] written on it
 * @property {import("../../lib/dom.js").Attributes} [attributes]
 */

/** @typedef {{x: number, y: number, shape: "across" | "down" | "dot", name: string}} Spot */

const HALF_STROKE = 8;
const HALF_LENGTH = 25;
const HEIGHT = 132;

/** @type {ReadonlyArray<Spot>} */
const DIGIT = [
  { x: 39, y: 12, shape: "across", name: "a" },
  { x: 66, y: 39, shape: "down", name: "b" },
  { x: 66, y: 93, shape: "down", name: "c" },
  { x: 39, y: 120, shape: "across", name: "d" },
  { x: 12, y: 93, shape: "down", name: "e" },
  { x: 12, y: 39, shape: "down", name: "f" },
  { x: 39, y: 66, shape: "across", name: "g" },
  { x: 86, y: 120, shape: "dot", name: "point" },
];

/** @type {ReadonlyArray<Spot>} */
const COLON = [
  { x: 12, y: 44, shape: "dot", name: "upper dot" },
  { x: 12, y: 88, shape: "dot", name: "lower dot" },
];

/**
 * @param {string} row
 * @returns {{spots: Spot[], width: number}}
 */
function layOut(row) {
  /** @type {Spot[]} */
  const spots = [];
  let left = 0;
  let digits = 0;
  for (const { length } of row.split(/\s+/)) {
    const isColon = length === COLON.length;
    const part = isColon ? "colon" : `digit ${++digits} segment`;
    for (const spot of (isColon ? COLON : DIGIT).slice(0, length)) {
      spots.push({ ...spot, x: left + spot.x, name: `${part} ${spot.name}` });
    }
    left += isColon ? 34 : length === DIGIT.length ? 102 : 88;
  }
  return { spots, width: left - 6 };
}

/**
 * @param {Spot} spot
 * @returns {SVGElement}
 */
function outline({ x, y, shape }) {
  if (shape === "dot") return svg("circle", { cx: x, cy: y, r: HALF_STROKE + 1 });
  const [end, side] = [HALF_LENGTH, HALF_LENGTH - HALF_STROKE];
  const corners = [
    [-end, 0],
    [-side, -HALF_STROKE],
    [side, -HALF_STROKE],
    [end, 0],
    [side, HALF_STROKE],
    [-side, HALF_STROKE],
  ];
  const points = corners.map(([along, off]) =>
    shape === "across" ? [x + along, y + off] : [x + off, y + along],
  );
  return svg("polygon", { points: points.join(" ") });
}

/**
 * @param {string} row a bit row, of which only the grouping matters
 * @param {import("../../lib/dom.js").Attributes} attributes
 * @param {(index: number, name: string) => Look} look
 * @returns {SVGElement}
 */
export function drawDisplay(row, attributes, look) {
  const { spots, width } = layOut(row);
  const segments = spots.map((spot, index) => {
    const { kind, letter, attributes } = look(index, spot.name);
    const text = letter && svg("text", { x: spot.x, y: spot.y, "aria-hidden": true }, letter);
    return svg("g", { class: `segment ${kind}`, ...attributes }, outline(spot), text);
  });
  return svg("svg", { class: "segments", viewBox: `0 0 ${width} ${HEIGHT}`, ...attributes }, segments);
}

/** @type {Record<string, string>} */
export const SIGHTS = { 1: "lit", 0: "dark", "?": "unseen" };

/**
 * A frame as it looks.
 * @param {string} row
 * @param {import("../../lib/dom.js").Attributes} attributes
 * @param {(index: number, name: string, sight: string) => Partial<Look>} [extend]
 * @returns {SVGElement}
 */
export function drawFrame(row, attributes, extend = () => ({})) {
  const bits = row.replaceAll(/\s/g, "");
  return drawDisplay(row, attributes, (index, name) => {
    const sight = SIGHTS[bits[index]];
    const more = extend(index, name, sight);
    return { letter: sight === "unseen" ? "?" : "", ...more, kind: `${sight} ${more.kind ?? ""}` };
  });
}
