// Times JSMinesweeper's probability engine on each position of a JSON Lines file.
// Usage: node jsminesweeper.js CHECKOUT FILE ROUNDS. Prints the least CPU seconds for each.

/* global Binomial, BinomialCache, Board, ProbabilityEngine */

import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";

const [checkout, file, rounds] = process.argv.slice(2);
const sources = [
  "Utility/PrimeSieve.js",
  "Utility/Binomial.js",
  "client/Tile.js",
  "client/Board.js",
  "client/Brute_force.js",
  "client/solver_main.js",
  "client/solver_probability_engine.js",
];
for (const source of sources) {
  vm.runInThisContext(fs.readFileSync(path.join(checkout, "Minesweeper", source), "utf8"));
}
// Its page defines these, beside code that needs a browser.
globalThis.analysisMode = true;
globalThis.divideBigInt = (above, below) => Number((above << 40n) / below) / 2 ** 40;
const print = console.log;
console.log = () => {};
globalThis.binomialCache = new BinomialCache(5000, 500, new Binomial(65000, 500));

// The engine's arguments. Mines that one clue proves are marked first, as its own solver does.
function prepare(text) {
  const [header, ...rows] = text.trim().split("\n");
  const [width, height, total] = header.split("x").map(Number);
  const board = new Board(1, width, height, total, 0, "safe");
  [...rows.join("")].forEach((symbol, index) => {
    if (symbol === "F") board.getTile(index).setFoundBomb();
    else if (symbol !== "#") board.getTile(index).setValue(Number(symbol));
  });
  const isHidden = (tile) => tile.isCovered() && !tile.isSolverFoundBomb();
  const clues = board.tiles.filter((tile) => !tile.isCovered());
  for (const clue of clues) {
    const covered = board.getAdjacent(clue).filter((tile) => tile.isCovered());
    if (covered.length === clue.getValue()) covered.forEach((tile) => tile.setFoundBomb());
  }
  const live = clues.filter((clue) => board.getAdjacent(clue).some(isHidden));
  const edge = new Set(live.flatMap((clue) => board.getAdjacent(clue).filter(isHidden)));
  const left = total - board.tiles.filter((tile) => tile.isSolverFoundBomb()).length;
  const options = { playStyle: 1, verbose: false, fullProbability: true };
  return [board, live, [...edge], board.tiles.filter(isHidden).length, left, options];
}

const records = fs
  .readFileSync(file, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const prepared = records.map((record) => prepare(record.board));
const times = records.map(() => Infinity);
for (let round = 0; round < Number(rounds); round++) {
  prepared.forEach((position, index) => {
    const [clock, cpu] = [performance.now(), process.cpuUsage()];
    const engine = new ProbabilityEngine(...position);
    engine.process();
    const [wall, { user, system }] = [(performance.now() - clock) / 1e3, process.cpuUsage(cpu)];
    // CPU time is too coarse for short runs, and includes the compiler's threads.
    times[index] = Math.min(times[index], wall < 0.01 ? wall : (user + system) / 1e6);
    if (String(engine.finalSolutionsCount) !== records[index].layouts) {
      throw new Error(`${records[index].name}: a different number of layouts`);
    }
  });
}
times.forEach((seconds) => print(JSON.stringify({ seconds })));
