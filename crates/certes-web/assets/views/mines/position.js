// A position as the page edits it: the server's standard text, taken apart and put together again.

/** @typedef {[row: number, column: number]} Cell */

/**
 * @typedef {object} Position
 * @property {string[]} rows of `0` to `8`, `#` hidden, `F` flagged and `?` an exposed mine
 * @property {number | null} total
 */

/**
 * @param {string} standard
 * @returns {Position}
 */
export function fromText(standard) {
  const [size, ...rows] = standard.trim().split("\n");
  const total = size.split("x")[2];
  return { rows, total: total === undefined ? null : Number(total) };
}

/**
 * @param {Position} position
 * @returns {string}
 */
export function toText({ rows, total }) {
  return `${rows[0].length}x${rows.length}${total === null ? "" : `x${total}`}\n${rows.join("\n")}\n`;
}

/**
 * @param {Position} position
 * @param {Cell} cell
 * @param {string} symbol
 * @returns {Position}
 */
export function withSquare({ rows, total }, [row, column], symbol) {
  return { rows: rows.with(row, rows[row].slice(0, column) + symbol + rows[row].slice(column + 1)), total };
}

/** @typedef {{kind: "unflag", cell: Cell} | {kind: "clue", cell: Cell, value: number} | {kind: "total", mines: number}} Repair */

/**
 * @param {Position} position
 * @param {Repair} repair
 * @returns {Position}
 */
export function repaired(position, repair) {
  if (repair.kind === "total") return { ...position, total: repair.mines };
  return withSquare(position, repair.cell, repair.kind === "clue" ? String(repair.value) : "#");
}

/**
 * @param {Position} position
 * @param {number} width
 * @param {number} height
 * @returns {Position} cut down, or filled out with hidden cells
 */
export function resized({ rows, total }, width, height) {
  return {
    rows: Array.from({ length: height }, (_, row) => (rows[row] ?? "").padEnd(width, "#").slice(0, width)),
    total,
  };
}

/**
 * @param {Cell} cell
 * @returns {string} as the proofs write it
 */
export function cellName([row, column]) {
  return `(${row},${column})`;
}
