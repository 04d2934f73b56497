// A played game, move by move: what each guess cost against the best, and how much was luck.

import { h } from "../../lib/dom.js";
import * as ui from "../../lib/widgets.js";

/** @typedef {{guess: string, before: number, after: number, best: string | null, cost: number | null, luck: number | null, proved: boolean}} Move */

/**
 * @param {{moves: Move[], notes: string[]}} review
 * @returns {HTMLElement}
 */
export function reviewCard({ moves, notes }) {
  const signed = new Intl.NumberFormat("en", {
    minimumFractionDigits: 2,
    maximumFractionDigits: 2,
    signDisplay: "exceptZero",
  });
  const rows = moves.map(({ guess, before, after, best, cost, luck, proved }) => [
    h("code", {}, guess),
    `${before.toLocaleString("en")} → ${after.toLocaleString("en")}`,
    h("code", {}, best ?? "–"),
    cost?.toFixed(2) ?? "–",
    luck === null ? "–" : signed.format(luck),
    proved ? "yes" : "no",
  ]);
  const meaning =
    "Cost is the guesses lost on average against the best move. Luck is the guesses that the reply saved.";
  return ui.card(
    "Review",
    ui.table("Each move", ["Guess", "Possible", "Best", "Cost", "Luck", "Proved"], rows),
    h("p", { class: "hint" }, meaning),
    ui.sentences(notes),
  );
}
