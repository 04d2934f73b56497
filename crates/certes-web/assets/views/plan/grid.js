// The table as a grid of cells to edit. The engine splits the text into cells, and an edit writes it anew.

import { fill, h, set } from "../../lib/dom.js";
import { Job } from "../../lib/job.js";
import * as ui from "../../lib/widgets.js";

/** @typedef {[line: number, cells: string[]]} Row */

/**
 * @param {Row[]} rows
 * @param {string} separator
 * @returns {string} with each row on its line, since blank lines part a title from its table
 */
function written(rows, separator) {
  /** @type {(cell: string) => string} */
  const quoted = (cell) =>
    /["\n]/.test(cell) || cell.includes(separator) ? `"${cell.replaceAll('"', '""')}"` : cell;
  let line = 1;
  const texts = rows.map(([own, cells]) => {
    const text = `${"\n".repeat(Math.max(own - line, 0))}${cells.map(quoted).join(separator)}\n`;
    line = own + text.trimStart().split("\n").length - 1;
    return text;
  });
  return texts.join("");
}

/** @type {(column: number) => string} as a spreadsheet names it */
const letters = (column) =>
  column < 0 ? "" : letters(Math.floor(column / 26) - 1) + String.fromCharCode(65 + (column % 26));

export class TableGrid {
  #job = new Job();
  #read = { text: "", separator: ",", rows: /** @type {Row[]} */ ([]) };
  /** @type {HTMLInputElement[][]} */
  #boxes = [];
  #table = h("table", { class: "cells" });
  /** @type {import("../../lib/job.js").Refusal | null} */
  #refusal = null;
  #change;

  element = h(
    "div",
    { class: "stack", hidden: true },
    h("div", { class: "scroller" }, this.#table),
    ui.row(
      ui.button("Add a row", () => this.#addRow()),
      ui.button("Add a test", () => this.#addColumn()),
    ),
  );

  /** @param {(text: string) => unknown} change */
  constructor(change) {
    this.#change = change;
  }

  /** @param {string} text */
  async show(text) {
    this.blame(null);
    this.#job.cancel();
    if (text !== this.#read.text) {
      this.element.inert = true;
      const read = await this.#job.run("page/cells", { text });
      if (!read && !this.#job.refusal) return;
      this.#read = { separator: ",", rows: [], ...read, text: read ? text : "" };
    }
    this.element.inert = false;
    this.element.hidden = this.#read.rows.length === 0;
    this.#draw();
  }

  /**
   * Marks the cell that a refusal names.
   * @param {import("../../lib/job.js").Refusal | null} refusal
   */
  blame(refusal) {
    this.#refusal = refusal;
    for (const [y, boxes] of this.#boxes.entries()) {
      for (const [x, box] of boxes.entries()) {
        const isAtFault = this.#read.rows[y]?.[0] === refusal?.line && x + 1 === refusal?.column;
        set(box, { "aria-invalid": isAtFault, title: isAtFault && refusal?.error });
      }
    }
  }

  get #width() {
    return Math.max(0, ...this.#read.rows.map(([, cells]) => cells.length));
  }

  /** @param {Row[]} rows */
  #edit(rows) {
    this.#read = { ...this.#read, rows, text: written(rows, this.#read.separator) };
    this.#change(this.#read.text);
  }

  #addRow() {
    const { rows } = this.#read;
    const line = (rows.at(-1)?.[0] ?? 0) + 1;
    this.#edit([...rows, [line, Array(this.#width).fill("?").with(0, `row ${line}`)]]);
  }

  #addColumn() {
    const width = this.#width;
    const header = this.#read.rows.findIndex(([, cells]) => cells.length === width);
    /** @type {(row: Row, y: number) => Row} */
    const longer = ([line, cells], y) => [
      line,
      y < header ? cells : [...cells, y === header ? `test ${letters(width)}` : "?"],
    ];
    this.#edit(this.#read.rows.map(longer));
  }

  #draw() {
    const [{ rows }, width] = [this.#read, this.#width];
    const shape = `${width} ${rows.map(([line]) => line)}`;
    if (this.#table.dataset.shape !== shape) this.#build(width);
    this.#table.dataset.shape = shape;
    for (const [y, boxes] of this.#boxes.entries()) {
      for (const [x, box] of boxes.entries()) ui.put(box, rows[y][1][x] ?? "");
    }
    this.blame(this.#refusal);
  }

  /** @param {number} width */
  #build(width) {
    /** @type {(y: number, x: number, value: string) => void} */
    const write = (y, x, value) => {
      const [line, cells] = this.#read.rows[y];
      const filled = Array.from({ length: Math.max(cells.length, x + 1) }, (_, at) => cells[at] ?? "");
      this.#edit(this.#read.rows.with(y, [line, filled.with(x, value)]));
    };
    const columns = Array.from({ length: width }, (_, x) => letters(x));
    this.#boxes = this.#read.rows.map(([line], y) =>
      columns.map((letter, x) =>
        h("input", {
          type: "text",
          spellcheck: "false",
          "aria-label": `Cell ${letter}${line}`,
          oninput: (event) => write(y, x, event.target.value),
          onkeydown: (event) => {
            const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[/** @type {string} */ (event.key)];
            if (step) this.#boxes[y + step]?.[x].focus();
          },
        }),
      ),
    );
    const head = h(
      "tr",
      {},
      h("td"),
      columns.map((letter) => h("th", { scope: "col" }, letter)),
    );
    const body = this.#boxes.map((boxes, y) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, this.#read.rows[y][0]),
        boxes.map((box) => h("td", {}, box)),
      ),
    );
    fill(this.#table, h("thead", {}, head), h("tbody", {}, body));
  }
}
