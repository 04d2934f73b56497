// What remains of a game, and what to guess next.

import { h } from "../../lib/dom.js";
import * as ui from "../../lib/widgets.js";
import { symbols } from "./boards.js";

/** @typedef {{index: number, guess: string, given: string, reply: string}} Change */

/**
 * @typedef {object} Advice
 * @property {string} outcome
 * @property {number} remaining
 * @property {string[]} candidates
 * @property {boolean} won
 * @property {string | null} best
 * @property {boolean} proved
 * @property {{guess: string, may_win: boolean, most_left: number, mean_left: number, mean: number | null}[]} choices
 * @property {number[]} suspects
 * @property {{changes: Change[]}[]} repairs
 * @property {string[]} notes
 * @property {{standing: string, verdict: string[], moves: [string, string][], word_source: string | null}} extras
 */

/**
 * @typedef {object} Actions
 * @property {(guess: string) => unknown} use
 * @property {(changes: Change[]) => unknown} correct
 * @property {() => unknown} thinkLonger
 */

/**
 * @param {Advice} advice
 * @param {import("./boards.js").Board} board
 * @param {Actions} actions
 * @returns {import("../../lib/dom.js").Child}
 */
export function advicePanel(advice, board, actions) {
  const { best, won, proved, extras } = advice;
  const words = ui.sentences([...extras.verdict, ...advice.notes]);
  if (best === null) {
    const fixes = advice.repairs.map(({ changes }) => {
      const label = changes.map(({ guess, reply }) => `${guess} to ${reply}`).join(" and ");
      return ui.button(`Change ${label}`, () => actions.correct(changes));
    });
    return ui.card(
      "Nothing fits",
      ui.row(ui.badge("bad", "The replies contradict each other")),
      words,
      ui.row(fixes),
    );
  }
  const pieces = h(
    "div",
    { class: "pieces best", role: "img", "aria-label": best },
    symbols(best).map(board.piece),
  );
  if (won) return ui.card("Solved", pieces, h("p", {}, extras.standing));

  /** @type {(guess: string) => HTMLElement} */
  const pick = (guess) => ui.button(h("code", {}, guess), () => actions.use(guess), { class: "link" });
  const choices = advice.choices.map(({ guess, may_win, most_left, mean_left, mean }) => [
    pick(guess),
    mean?.toFixed(3) ?? "not proved",
    may_win ? "yes" : "no",
    mean_left.toFixed(1),
    most_left,
  ]);
  const unlisted = advice.remaining - advice.candidates.length;
  return [
    ui.card(
      "Best next guess",
      ui.row(
        pieces,
        proved ? ui.badge("good", "Proved best") : ui.badge("doubt", "The best found, not proved"),
      ),
      words,
      ui.row(
        ui.button("Use this guess", () => actions.use(best), { class: "primary" }),
        !proved && ui.button("Think longer", actions.thinkLonger),
      ),
      ui.table(
        "Good guesses",
        ["Guess", "Guesses to go", "May win", "Left on average", "Left at worst"],
        choices,
      ),
    ),
    ui.card(
      `${ui.plural(advice.remaining, "secret")} still possible`,
      h(
        "ul",
        { class: "candidates" },
        advice.candidates.map((secret) => h("li", {}, secret)),
      ),
      unlisted > 0 && h("p", { class: "hint" }, `And ${unlisted.toLocaleString("en")} more.`),
      extras.word_source && h("p", { class: "hint" }, `The words are from ${extras.word_source}.`),
    ),
  ];
}
