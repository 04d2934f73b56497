// The board. Its cells are made once for each size and touched only where they change, so a redraw is quick.

import { fill, h, set } from "../../lib/dom.js";
import { roving } from "../../lib/roving.js";

/** @typedef {import("./position.js").Cell} Cell */

/**
 * What is known of the hidden cells.
 * @typedef {{safe: Cell[], mines: Cell[], probability?: (number | null)[][] | null}} Knowledge
 */

/**
 * Cells singled out, in the order in which they light up.
 * @typedef {{kind: string, words: string, cells: Cell[]}} Mark
 */

/** Past this many cells a page of elements is too slow to be of use. */
const MAX_CELLS = 40_000;
const HEAT_STEPS = 10;

/** @type {Record<string, [kind: string, text: string, words: string]>} */
const FIXED = {
  F: ["covered flag", "⚑", "flag"],
  "?": ["exploded", "✹", "exposed mine"],
  0: ["open", "", "0"],
};

/**
 * @param {string} symbol
 * @param {string | undefined} verdict
 * @param {number | null | undefined} chance
 * @returns {[kind: string, text: string, words: string]}
 */
function look(symbol, verdict, chance) {
  if (symbol === "F" && verdict === "safe") return ["covered safe", "⚐", "flag, but proved safe"];
  if (symbol === "F" && verdict === "mine") return ["covered mine", "⚑", "flag, proved mine"];
  if (symbol === "F" && typeof chance === "number" && chance < 1) {
    const [kind, , words] = look("#", verdict, chance);
    return [`${kind} flag`, "⚑", `flag, ${words}`];
  }
  if (symbol !== "#") return FIXED[symbol] ?? [`open clue${symbol}`, symbol, symbol];
  if (verdict === "safe") return ["covered safe", "✓", "proved safe"];
  if (verdict === "mine") return ["covered mine", "✹", "proved mine"];
  if (typeof chance !== "number") return ["covered", "", "hidden"];
  const text = String(Math.min(99, Math.max(1, Math.round(chance * 100))));
  return [`covered chance heat${Math.round(chance * HEAT_STEPS)}`, text, `about ${text}% chance of a mine`];
}

export class Grid {
  #table = h("table", { role: "grid", "aria-label": "Board" });
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {string[]} what each cell shows now */
  #shown = [];
  #width = 0;
  /** @type {Element | null} the cell that had the focus when the board was locked */
  #focused = null;

  element = h("div", { class: "minefield" }, this.#table);

  /** @param {(cell: Cell, key: string) => boolean} press takes "Enter" for a click and "f" for a right click, and says if it used it */
  constructor(press) {
    roving(this.#table, "td", () => this.#width);
    /** @type {(event: Event, key: string) => void} */
    const pass = (event, key) => {
      const index = this.#cells.findIndex((cell) => cell === event.target);
      if (index >= 0 && press([Math.floor(index / this.#width), index % this.#width], key))
        event.preventDefault();
    };
    this.#table.addEventListener("click", (event) => pass(event, "Enter"));
    this.#table.addEventListener("contextmenu", (event) => pass(event, "f"));
    this.#table.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey)
        pass(event, event.key === " " ? "Enter" : event.key);
    });
  }

  /**
   * @param {string[]} rows
   * @param {Knowledge | null} knowledge
   * @param {Mark[]} marks
   */
  draw(rows, knowledge, marks) {
    const width = rows[0].length;
    if (width !== this.#width || width * rows.length !== this.#cells.length) this.#build(width, rows.length);
    /** @type {(cell: Cell) => number} */
    const indexOf = ([row, column]) => row * width + column;
    /** @type {Map<number, string>} */
    const verdicts = new Map();
    for (const cell of knowledge?.safe ?? []) verdicts.set(indexOf(cell), "safe");
    for (const cell of knowledge?.mines ?? []) verdicts.set(indexOf(cell), "mine");
    const marked = new Map(
      marks.flatMap((mark) => mark.cells.map((cell, turn) => [indexOf(cell), { ...mark, turn }])),
    );

    this.#cells.forEach((cell, index) => {
      const [row, column] = [Math.floor(index / width), index % width];
      const [kind, text, words] = look(
        rows[row][column],
        verdicts.get(index),
        knowledge?.probability?.[row]?.[column],
      );
      const mark = marked.get(index);
      const label = `(${row},${column}) ${words}${mark ? `, ${mark.words}` : ""}`;
      if (label === this.#shown[index]) return;
      this.#shown[index] = label;
      set(cell, { class: `${kind} ${mark?.kind ?? ""}`, "aria-label": label, title: label });
      cell.textContent = text;
      if (mark) cell.style.setProperty("--turn", String(Math.min(mark.turn, 12)));
    });
  }

  /** @returns {boolean} whether it takes no clicks and keys */
  get locked() {
    return this.element.inert;
  }

  /** Locking takes the focus away, and unlocking gives it back. */
  set locked(isLocked) {
    if (this.element.contains(document.activeElement)) this.#focused = document.activeElement;
    this.element.inert = isLocked;
    if (isLocked) return;
    if (this.#focused instanceof HTMLElement && document.activeElement === document.body)
      this.#focused.focus();
    this.#focused = null;
  }

  /**
   * Scrolls a board that is wider than the screen sideways, and leaves the page where it is.
   * @param {Cell} cell
   */
  bringIntoView([row, column]) {
    const place = this.#cells[row * this.#width + column]?.getBoundingClientRect();
    const frame = this.element.getBoundingClientRect();
    if (place) this.element.scrollLeft += place.left - frame.left - frame.width / 2;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #build(width, height) {
    this.#width = width;
    this.#shown = [];
    this.#cells = [];
    if (width * height > MAX_CELLS) {
      fill(
        this.element,
        h("p", {}, `A board of over ${MAX_CELLS.toLocaleString("en")} cells is analysed but not drawn.`),
      );
      return;
    }
    this.#cells = Array.from({ length: width * height }, (_, index) =>
      h("td", { tabindex: index === 0 ? 0 : -1 }),
    );
    /** @type {(text: string | number) => HTMLElement} */
    const ruler = (text) => h("th", { "aria-hidden": true }, text);
    const top = h(
      "tr",
      { "aria-hidden": true },
      ruler(""),
      Array.from({ length: width }, (_, column) => ruler(column)),
    );
    const rows = Array.from({ length: height }, (_, row) =>
      h("tr", {}, ruler(row), this.#cells.slice(row * width, (row + 1) * width)),
    );
    this.#table.style.setProperty("--columns", String(width + 1));
    fill(this.element, fill(this.#table, h("tbody", {}, top, rows)));
  }
}

/** @returns {HTMLElement} */
export function gridLegend() {
  const entries = [
    ["safe", "✓", "proved safe"],
    ["mine", "✹", "proved mine"],
    ["chance heat4", "40", "% chance of a mine"],
    ["flag", "⚑", "flag"],
    ["best", "", "best move"],
  ];
  const items = entries.map(([kind, text, meaning]) =>
    h("li", {}, h("span", { class: `covered ${kind}` }, text), meaning),
  );
  return h("ul", { class: "legend" }, items);
}
