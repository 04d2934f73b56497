// The Replay view: a recorded game of Minesweeper, move by move, and whether its loss was avoidable.

import { fill, h } from "../lib/dom.js";
import { example, filePicker, upload } from "../lib/files.js";
import { history } from "../lib/history.js";
import { Job } from "../lib/job.js";
import { Store } from "../lib/store.js";
import * as ui from "../lib/widgets.js";
import { Grid } from "./mines/grid.js";
import { cellName, fromText } from "./mines/position.js";

/** @typedef {import("./mines/position.js").Cell} Cell */

/**
 * @typedef {object} Move
 * @property {Cell} cell
 * @property {number} time
 * @property {string} verdict
 * @property {number | null} risk
 * @property {boolean} mine
 * @property {Cell} [best]
 * @property {number} [best_risk]
 * @property {string} [reason]
 * @property {{sentence: string}[]} [steps]
 */

/** @typedef {{summary: string, board: string, field: Cell[], moves: Move[], notes: string[], prior: string}} Review */

/** @type {Record<string, ["good" | "doubt" | "bad" | "plain", string]>} */
const VERDICTS = {
  safe: ["good", "Proved safe"],
  first: ["plain", "The first click"],
  forced_guess: ["doubt", "A forced guess"],
  needless_guess: ["bad", "A needless guess"],
  unknown: ["doubt", "Too tangled to tell"],
};

/** @param {HTMLElement} root */
export async function replayView(root) {
  const start = { files: /** @type {import("../lib/files.js").Upload[]} */ ([]), turn: -1 };
  const store = await new Store("replay", start).withFiles({ files: "replay" });
  const sample = await upload("an example", await example("loss.rawvf"));
  /** @type {Review & {opened_by: (number | null)[]} | null} */
  let game = null;

  const fileError = ui.errorSlot();
  const job = new Job({ file: fileError });
  const grid = new Grid(() => false);
  const slider = h("input", { type: "range", min: 0, oninput: (event) => go(event.target.valueAsNumber) });
  const [ticks, name] = [h("div", { class: "ticks", "aria-hidden": true }), h("b")];
  const [move, summary] = [h("div", { class: "stack", role: "status" }), h("div", { class: "stack" })];
  const results = ui.columns(
    ui.card("Board", ui.field("Timeline", slider).element, ticks, grid.element),
    [ui.card("This move", move), ui.card("The game", summary)],
    "wide-left",
  );

  /**
   * Shows the position before a move, or after the last one.
   * @param {number} turn
   */
  function go(turn) {
    if (!game) return;
    const { moves, opened_by, field } = game;
    const made = moves[turn];
    store.set({ turn });
    slider.valueAsNumber = turn;
    slider.ariaValueText = made ? `Move ${turn + 1} of ${moves.length}` : "The end";
    const rows = fromText(game.board).rows.map((row, y) =>
      [...row]
        .map((symbol, x) => (!made || (opened_by[y * row.length + x] ?? turn) < turn ? symbol : "#"))
        .join(""),
    );
    const marks = [
      { kind: "best", words: "best move", cells: made?.best ? [made.best] : [] },
      { kind: "target", words: "opened next", cells: made ? [made.cell] : [] },
    ];
    grid.draw(
      rows,
      { safe: made?.verdict === "needless_guess" && made.best ? [made.best] : [], mines: made ? [] : field },
      marks,
    );
    if (made) grid.bringIntoView(made.cell);
    fill(move, made ? movePanel(made, turn) : h("p", {}, "The end of the game, with every mine shown."));
  }

  async function refresh() {
    const [file = sample] = store.state.files;
    game = null;
    fill(name, file.name);
    /** @type {Review | null} */
    const review = await job.run("mines/review", { file }, { stage: "Judging", into: results });
    if (!review) return;
    const { moves } = review;
    const played = await job.run(
      "page/replay",
      { file, cells: moves.map((it) => it.cell) },
      { into: results },
    );
    if (!played) return;
    game = { ...review, ...played };
    slider.max = String(moves.length);
    const guesses = [...moves.entries()].filter(([, it]) => it.verdict !== "safe" && it.verdict !== "first");
    fill(
      ticks,
      guesses.map(([turn, { verdict }]) => {
        const tick = h("span", { class: verdict });
        tick.style.left = `${(100 * turn) / moves.length}%`;
        return tick;
      }),
    );
    const links = guesses.map(([turn, { verdict, mine }]) =>
      ui.button(
        `Move ${turn + 1}: ${VERDICTS[verdict][1].toLowerCase()}${mine ? ", on a mine" : ""}`,
        () => go(turn),
        { class: "link" },
      ),
    );
    const prior = h("p", { class: "hint" }, `The risks assume that ${review.prior}.`);
    fill(summary, h("p", {}, review.summary), ui.sentences(review.notes), ui.sentences(links), prior);
    go(store.state.turn < 0 ? Math.max(moves.length - 1, 0) : store.state.turn);
  }

  const label = "Drop, paste or choose an .avf, .rmv, .evf, .mvf or .rawvf replay";
  const picker = filePicker({ label, area: root }, (files) => store.edit({ ...start, files }));
  const actions = ui.row(
    name,
    history(root, store, refresh),
    ui.button("Example", () => store.edit(start)),
  );
  fill(
    root,
    ui.heading("Replay", "Which moves of a Minesweeper game were guesses, and whether they had to be."),
    h(
      "div",
      { class: "stack" },
      ui.card("Recorded game", picker, fileError.element, actions),
      job.element,
      results,
    ),
  );
  store.onchange();
}

/**
 * @param {Move} move
 * @param {number} turn
 * @returns {import("../lib/dom.js").Child}
 */
function movePanel({ cell, time, verdict, risk, mine, best, best_risk, reason, steps = [] }, turn) {
  const why =
    steps.length > 0
      ? ui.sentences(
          steps.map((step) => step.sentence),
          "ol",
        )
      : reason && h("p", {}, reason);
  return [
    h("p", { class: "question" }, `Move ${turn + 1}, at ${time.toFixed(2)} s: `, h("b", {}, cellName(cell))),
    ui.row(ui.badge(...VERDICTS[verdict]), mine && ui.badge("bad", "It was a mine")),
    best &&
      ui.figures([
        risk !== null && ["Its risk", ui.percent(risk, 1)],
        ["Best move", cellName(best)],
        best_risk !== undefined && ["With a risk of", ui.percent(best_risk, 1)],
      ]),
    why,
  ];
}
