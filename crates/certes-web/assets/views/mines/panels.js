// The analysis in words: what is certain, what clashes, and the best move.

import { h } from "../../lib/dom.js";
import * as ui from "../../lib/widgets.js";
import { cellName } from "./position.js";

/** @typedef {import("./position.js").Cell} Cell */
/** @typedef {import("./position.js").Repair} Repair */
/** @typedef {{cell: Cell, risk: number, progress?: number | null, win_chance?: number | null}} Choice */
/** @typedef {Choice & {proved: boolean, reason: string, runners_up: Choice[]}} Advice */

/**
 * @typedef {object} Report
 * @property {string} outcome
 * @property {string | null} [prior]
 * @property {Cell[]} [conflict]
 * @property {Cell[]} [conflict_flags]
 * @property {string} [reason]
 * @property {string[]} [notes]
 * @property {Repair[]} [repairs]
 * @property {{board: string, summary: string, repairs: string[]}} extras
 */

/** @typedef {Report & import("./grid.js").Knowledge} Analysis */

/**
 * @param {Analysis} analysis
 * @param {import("./position.js").Position} position
 * @param {((repair: Repair) => unknown) | null} apply
 * @returns {import("../../lib/dom.js").Child}
 */
export function analysisPanel(
  { outcome, safe, mines, prior, reason, repairs = [], notes = [], extras },
  { total },
  apply,
) {
  if (outcome === "contradiction") {
    return [
      ui.row(ui.badge("bad", "No layout fits")),
      h("p", {}, reason),
      ui.sentences(notes),
      extras.repairs.length > 0 && h("h3", {}, "Any one of these would mend it"),
      ui.sentences(
        repairs.map((repair, index) => [
          extras.repairs[index],
          " ",
          apply && ui.button("Apply", () => apply(repair), { class: "link" }),
        ]),
      ),
    ];
  }
  return [
    outcome === "unfinished" && ui.row(ui.badge("doubt", "Unfinished: more may be certain")),
    ui.figures([
      ["Proved safe", safe.length],
      ["Proved mines", mines.length],
    ]),
    (outcome !== "solved" || safe.length + mines.length === 0) && h("p", {}, extras.summary),
    ui.sentences(notes),
    prior && h("p", { class: "hint" }, `The chances assume that ${prior}.`),
    total === null &&
      h("p", { class: "hint" }, "Chances need the number of mines. Give it in Draw, as “Mines in all”."),
  ];
}

/**
 * The best that can be said when the counting was stopped.
 * @param {Cell | undefined} safe
 * @returns {HTMLElement}
 */
export function stoppedPanel(safe) {
  if (!safe) return h("p", {}, "The search stopped before any cell was proved safe.");
  return ui.row(h("b", { class: "question" }, `Open ${cellName(safe)}`), ui.badge("good", "Proved safe"));
}

/**
 * @param {Advice | null | undefined} advice
 * @returns {import("../../lib/dom.js").Child}
 */
export function bestPanel(advice) {
  if (!advice) return h("p", { class: "hint" }, "There is no move to make.");
  const choices = [advice, ...advice.runners_up];
  const [title, key] =
    typeof advice.win_chance === "number"
      ? ["Wins", /** @type {const} */ ("win_chance")]
      : ["Makes progress", /** @type {const} */ ("progress")];
  /** @type {(chance: number | null | undefined) => string} */
  const shown = (chance) => (typeof chance === "number" ? ui.percent(chance, 1) : "–");
  const rows = choices.map((choice) => [cellName(choice.cell), shown(choice.risk), shown(choice[key])]);
  return [
    ui.row(
      h("b", { class: "question" }, `Open ${cellName(advice.cell)}`),
      advice.proved ? ui.badge("good", "Proved best") : ui.badge("doubt", "A judgement"),
    ),
    h("p", {}, advice.reason),
    advice.risk > 0 &&
      rows.length > 1 &&
      ui.table("The best move and its runners-up", ["Cell", "Risk", title], rows),
  ];
}
