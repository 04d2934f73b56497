// The controls above the board for drawing a position and for playing a game.

import { fill, h } from "../../lib/dom.js";
import * as ui from "../../lib/widgets.js";
import { resized } from "./position.js";

/** @typedef {import("./position.js").Position} Position */

const WIDEST = 200;

/** @type {[string, string][]} */
export const BRUSHES = [
  ["#", "Hidden"],
  ["F", "Flag"],
  ...[..."012345678"].map((n) => /** @type {[string, string]} */ ([n, n])),
];

/** @type {[string, string][]} */
const SIZES = [
  ["9x9x10", "Beginner"],
  ["16x16x40", "Intermediate"],
  ["30x16x99", "Expert"],
];

/**
 * @param {string} key
 * @returns {string | undefined} the symbol that the key draws
 */
export function symbolFor(key) {
  if (["h", "Delete", "Backspace"].includes(key)) return "#";
  return BRUSHES.find(([symbol]) => symbol === key.toUpperCase())?.[0];
}

/**
 * @param {string} brush
 * @param {{pick: (brush: string) => unknown, reshape: (change: (old: Position) => Position) => unknown}} actions
 * @returns {{element: HTMLElement, total: HTMLElement, show: (position: Position) => void}}
 */
export function drawingTools(brush, { pick, reshape }) {
  /** @type {(label: string, least: number, most: number, change: (old: Position, n: number | null) => Position) => ui.Field<HTMLInputElement>} */
  const number = (label, min, max, change) => {
    const box = ui.textBox(label, { value: "", type: "number", min, max }, () => box.show(""));
    // On "change", so that typing 12 does not first cut the board down to 1.
    box.control.addEventListener("change", () => {
      if (!box.control.checkValidity()) return box.show(`A whole number from ${min} to ${max}.`);
      return reshape((old) => change(old, box.control.value === "" ? null : box.control.valueAsNumber));
    });
    return box;
  };
  const width = number("Columns", 1, WIDEST, (old, n) =>
    resized(old, n ?? old.rows[0].length, old.rows.length),
  );
  const height = number("Rows", 1, WIDEST, (old, n) =>
    resized(old, old.rows[0].length, n ?? old.rows.length),
  );
  const total = number("Mines in all", 0, WIDEST * WIDEST, (old, total) => ({ ...old, total }));
  const clear = ui.button("Clear", () =>
    reshape(({ rows, total }) => ({ rows: rows.map((row) => "#".repeat(row.length)), total })),
  );
  return {
    element: h(
      "div",
      { class: "stack" },
      ui.switcher("Brush", { value: brush, choices: BRUSHES }, pick).element,
      ui.row(width.element, height.element, total.element, clear),
      h("p", { class: "hint" }, "Click to paint, or move with the arrow keys and type 0 to 8, F or H."),
    ),
    total: total.control,
    show(position) {
      width.control.value = String(position.rows[0].length);
      height.control.value = String(position.rows.length);
      total.control.value = String(position.total ?? "");
    },
  };
}

/**
 * @param {{size: string, assisted: boolean}} settings
 * @param {{start: (size: string, noGuess: boolean) => unknown, assist: (on: boolean) => unknown}} actions
 * @returns {{element: HTMLElement, show: (game: {size: string, no_guess?: boolean, state: string, isFresh: boolean}) => void}}
 */
export function playingTools({ size, assisted }, { start, assist }) {
  const sizes = ui.switcher("Size", { value: size, choices: SIZES }, (chosen) => begin((size = chosen)));
  const noGuess = ui.checkBox("No guessing", false, () => begin(size));
  /** @type {(size: string) => unknown} */
  const begin = (size) => start(size, noGuess.control.checked);
  const status = h("span", { role: "status" });
  return {
    element: h(
      "div",
      { class: "stack" },
      ui.row(
        sizes.element,
        ui.button("New game", () => begin(size)),
        noGuess.element,
        ui.checkBox("Show the analysis", assisted, assist).element,
        status,
      ),
      h("p", { class: "hint" }, "Click to open a cell. Right-click or press F to flag it."),
    ),
    show(game) {
      sizes.select((size = game.size));
      noGuess.control.checked = game.no_guess === true;
      fill(
        status,
        game.isFresh && ui.badge("good", "The first click is always safe"),
        game.state === "won" && ui.badge("good", "Won"),
        game.state === "lost" && ui.badge("bad", "Lost"),
      );
    },
  };
}
