// How each game's guesses and replies are drawn and entered. The rules themselves are the server's.

import { h } from "../../lib/dom.js";
import * as ui from "../../lib/widgets.js";

/**
 * @typedef {object} Board
 * @property {string} title
 * @property {(size: {colours: number}) => string[]} palette the symbols to offer as buttons
 * @property {(symbol: string) => HTMLElement} piece
 * @property {(guess: string, reply: string) => string} fitted a reply that may be partly given, made to suit the guess
 * @property {(move: Move) => import("../../lib/dom.js").Child} row
 */

/**
 * A guess and its reply, which can be changed.
 * @typedef {{guess: string, reply: string, name: string, length: number, change: (reply: string) => unknown}} Move
 */

/** @type {Record<string, {words: string, sign: string, next: string}>} */
const TILES = {
  B: { words: "not in the word", sign: "", next: "Y" },
  Y: { words: "elsewhere in the word", sign: "↔", next: "G" },
  G: { words: "in place", sign: "✓", next: "B" },
};

const COLOURS = [..."123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** @type {Record<string, string>} */
const PIECES = { K: "♚", Q: "♛", R: "♜", B: "♝", N: "♞" };

/**
 * @param {string} guess
 * @returns {string[]} its symbols in capitals, but for those such as ß whose capital is two letters
 */
export function symbols(guess) {
  return [...guess.normalize()].map((symbol) =>
    symbol.toUpperCase().length > symbol.length ? symbol : symbol.toUpperCase(),
  );
}

/**
 * @param {Move} move
 * @returns {string[]} the guess's symbols, with an empty one for each still to come
 */
function places({ guess, length }) {
  const given = symbols(guess);
  return Array.from({ length: Math.max(length, given.length) }, (_, place) => given[place] ?? "");
}

/**
 * @param {Move} move
 * @returns {HTMLElement}
 */
function wordRow(move) {
  const letters = places(move);
  const marks = letters.map((_, place) => move.reply[place] ?? "B");
  const tiles = letters.map((letter, place) => {
    const { words, sign, next } = TILES[marks[place]];
    return ui.button(
      [letter, h("small", { "aria-hidden": true }, sign)],
      () => move.change(marks.with(place, next).join("")),
      {
        class: `tile ${letter ? marks[place] : "empty"}`,
        disabled: !letter,
        "aria-label": `${move.name}, letter ${place + 1}, ${letter || "empty"}: ${words}`,
        "data-key": `${move.name} ${place}`,
      },
    );
  });
  return h("div", { class: "pieces" }, tiles);
}

/**
 * A row of pieces, and a menu for each number in the reply.
 * @param {Board["piece"]} piece
 * @param {string[]} counts what the numbers count
 * @returns {Board["row"]}
 */
function countingRow(piece, counts) {
  return (move) => {
    const numbers = move.reply.split(",");
    const menus = counts.map((count, which) => {
      const options = Array.from({ length: move.length + 1 }, (_, n) =>
        h("option", { selected: String(n) === numbers[which] }, n),
      );
      const select = h(
        "select",
        { "aria-label": `${move.name}, ${count}`, "data-key": `${move.name} ${count}` },
        options,
      );
      select.addEventListener("change", () => move.change(numbers.with(which, select.value).join(",")));
      return h("label", { class: "count" }, select, count);
    });
    return [h("div", { class: "pieces" }, places(move).map(piece)), h("div", { class: "counts" }, menus)];
  };
}

/** @type {Board["piece"]} */
function peg(symbol) {
  const colour = COLOURS.indexOf(symbol);
  return h("span", { class: `peg ${colour < 0 ? "empty" : `colour${colour % 12}`}` }, symbol);
}

/** @type {Board["piece"]} */
function square(symbol) {
  return h(
    "span",
    { class: "square" },
    h("span", { "aria-hidden": true }, PIECES[symbol]),
    h("small", {}, symbol),
  );
}

/** @type {Board["piece"]} */
function tile(symbol) {
  return h("span", { class: "tile" }, symbol);
}

/** @type {Record<string, Board>} */
export const BOARDS = {
  wordle: {
    title: "Wordle",
    palette: () => [],
    piece: tile,
    fitted: (guess, reply) =>
      symbols(guess)
        .map((_, place) => reply[place] ?? "B")
        .join(""),
    row: wordRow,
  },
  mastermind: {
    title: "Mastermind",
    palette: ({ colours }) => COLOURS.slice(0, colours),
    piece: peg,
    fitted: (_, reply) => reply || "0,0",
    row: countingRow(peg, ["black", "white"]),
  },
  chess960: {
    title: "Chess960",
    palette: () => Object.keys(PIECES),
    piece: square,
    fitted: (_, reply) => reply || "0",
    row: countingRow(square, ["match"]),
  },
  "bulls-and-cows": {
    title: "Bulls and Cows",
    palette: () => [..."0123456789"],
    piece: tile,
    fitted: (_, reply) => reply || "0,0",
    row: countingRow(tile, ["bulls", "cows"]),
  },
};
