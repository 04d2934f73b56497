// The Guess view: a board on which to enter guesses and replies, beside the advice.

import { fill, h } from "../lib/dom.js";
import { filePicker } from "../lib/files.js";
import { history } from "../lib/history.js";
import { Job } from "../lib/job.js";
import { Store } from "../lib/store.js";
import * as ui from "../lib/widgets.js";
import { standsFor } from "../lib/wording.js";
import { advicePanel } from "./guess/advice.js";
import { BOARDS } from "./guess/boards.js";
import { reviewCard } from "./guess/review.js";

/** @typedef {[guess: string, reply: string]} Move */

const QUICK_SECONDS = 1;
const REVIEW_SECONDS = 8;
const LONG_SECONDS = 120;
/** In milliseconds. Firefox counts clicks afresh on a button that has been drawn again. */
const DOUBLE_CLICK = 400;

const EXAMPLE = {
  game: "wordle",
  pegs: 4,
  colours: 6,
  hard: false,
  consistent: false,
  answers: /** @type {import("../lib/files.js").Upload[]} */ ([]),
  guesses: /** @type {import("../lib/files.js").Upload[]} */ ([]),
  draft: /** @type {Move} */ (["", ""]),
  /** @type {Record<string, Move[]>} */
  moves: {
    wordle: [["crane", "BYGBY"]],
    mastermind: [["1123", "1,1"]],
    chess960: [["BRNQNBKR", "4"]],
    "bulls-and-cows": [["0123", "1,2"]],
  },
};

/** @param {HTMLElement} root */
export async function guessView(root) {
  const store = await new Store("guess", EXAMPLE).withFiles({ answers: "answers", guesses: "guesses" });
  /** @type {import("./guess/advice.js").Advice | null} */
  let advice = null;
  /** Why the last move that was refused was refused. */
  let refusal = "";
  let removedAt = -Infinity;

  const errors = {
    game: ui.errorSlot(),
    moves: ui.errorSlot(),
    answers: ui.errorSlot(),
    guesses: ui.errorSlot(),
  };
  const [job, reviewing] = [new Job(errors), new Job()];
  const entry = ui.textBox("Next guess", { value: store.state.draft[0] }, (guess) => draft(guess));
  const [rows, palette, settings] = [h("ol", { class: "moves" }), ui.row(), h("div", { class: "stack" })];
  const [results, reviewed] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const reviewButton = ui.button("Review the game", review);

  /** @returns {Move[]} */
  const moves = () => store.state.moves[store.state.game];

  /** @type {(played: Move[]) => Partial<typeof EXAMPLE>} */
  const having = (played) => ({ moves: { ...store.state.moves, [store.state.game]: played } });

  /** @type {(played: Move[]) => unknown} */
  const play = (played) => store.edit(having(played));

  /**
   * @param {string} guess
   * @param {string} [reply]
   */
  function draft(guess, reply = store.state.draft[1]) {
    store.set({ draft: [guess, reply] });
    showBoard();
  }

  /** @param {Event} event */
  async function addDraft(event) {
    event.preventDefault();
    const guess = store.state.draft[0].trim();
    if (!guess) return entry.show("Type a guess first.");
    const reply = BOARDS[store.state.game].fitted(guess, store.state.draft[1]);
    const changes = { ...having([...moves(), [guess, reply]]), draft: EXAMPLE.draft };
    // A guess that the game refuses goes back into the box, to be put right.
    if (!(await store.attempt(changes))) entry.show(refusal);
  }

  function showBoard() {
    const board = BOARDS[store.state.game];
    const [typed, reply] = store.state.draft;
    const guess = typed.trim();
    const sample = advice?.best ?? moves()[0]?.[0] ?? "";
    const length = store.state.game === "mastermind" ? store.state.pegs : [...sample].length;
    const played = moves().map(([guess, reply], index) => {
      const name = `Guess ${index + 1}`;
      const row = board.row({
        guess,
        reply,
        name,
        length,
        change: (reply) => play(moves().with(index, [guess, reply])),
      });
      const remove = ui.button("✕", () => {}, {
        onclick: (event) => {
          // The second click of a double click would land on the row that has moved up.
          const isRepeat = event.detail > 0 && event.timeStamp - removedAt < DOUBLE_CLICK;
          removedAt = event.timeStamp;
          if (event.detail <= 1 && !isRepeat) play(moves().toSpliced(index, 1));
        },
        class: "remove",
        "aria-label": `Remove ${name}`,
      });
      return h(
        "li",
        {},
        h("span", { class: "turn" }, index + 1),
        row,
        remove,
        advice?.suspects.includes(index) && ui.badge("bad", "suspect"),
      );
    });
    const next = board.row({
      guess,
      reply: board.fitted(guess, reply),
      name: "Next guess",
      length,
      change: (reply) => draft(typed, reply),
    });
    fill(rows, played, !advice?.won && h("li", { class: "draft" }, h("span", { class: "turn" }), next));
    ui.put(entry.control, typed);
    entry.show("");
  }

  /** @returns {object} the game as it stands */
  function request() {
    const { game, pegs, colours, hard, consistent, answers, guesses } = store.state;
    const wordle = game === "wordle" && { hard, answers: answers[0], guesses: guesses[0] };
    return { game, consistent, ...wordle, ...(game === "mastermind" && { pegs, colours }), moves: moves() };
  }

  async function review() {
    const answer = await reviewing.run("guess/review", request(), {
      stage: "Reviewing",
      seconds: REVIEW_SECONDS,
    });
    if (answer) fill(reviewed, reviewCard(answer));
  }

  /** @returns {Promise<boolean>} false if the moves got no answer */
  async function advise(seconds = QUICK_SECONDS) {
    const { game } = store.state;
    const options = { stage: "Searching", seconds, into: results };
    const answer = await job.run("guess/next", { ...request(), extras: true }, options);
    if (!answer) {
      refusal = job.refusal?.error ?? refusal;
      return job.refusal === null;
    }
    advice = /** @type {import("./guess/advice.js").Advice} */ (answer);
    store.set(having(advice.extras.moves));
    showBoard();
    const panel = advicePanel(advice, BOARDS[game], {
      use: (guess) => {
        draft(guess, "");
        entry.control.focus();
      },
      correct: (changes) =>
        play(changes.reduce((all, { index, guess, reply }) => all.with(index, [guess, reply]), moves())),
      thinkLonger: () => advise(LONG_SECONDS),
    });
    fill(results, panel);
    return true;
  }

  /**
   * @param {"answers" | "guesses"} which
   * @param {string} label
   * @returns {() => HTMLElement} draws the list's name, or the means to give one
   */
  function listPicker(which, label) {
    const picker = filePicker({ label: `Drop, paste or choose the ${label}`, area: null }, (files) =>
      store.edit({ [which]: files }),
    );
    standsFor(which, label, picker.querySelector("input") ?? picker);
    const remove = ui.button("Remove", () => store.edit({ [which]: [] }));
    return () => {
      const [file] = store.state[which];
      const chosen = file ? ui.row(`The ${label}: `, h("b", {}, file.name), remove) : picker;
      return h("div", { class: "stack" }, chosen, errors[which].element);
    };
  }
  const pickers = [
    listPicker("answers", "list of answers"),
    listPicker("guesses", "list of allowed guesses"),
  ];

  /** @returns {Promise<boolean>} what `advise` gives, after the game has been drawn */
  function refresh() {
    const { game, pegs, colours, hard, consistent } = store.state;
    const board = BOARDS[game];
    advice = null;
    reviewing.cancel();
    fill(reviewed);
    reviewButton.hidden = moves().length === 0;
    games.select(game);
    const symbols = board.palette({ colours }).map((symbol) =>
      ui.button(board.piece(symbol), () => draft(store.state.draft[0] + symbol), {
        class: "symbol",
      }),
    );
    fill(palette, symbols);
    palette.hidden = symbols.length === 0;
    /** @type {(label: string, key: "pegs" | "colours", value: number, most: number) => HTMLElement} */
    const size = (label, key, value, most) => {
      const choices = Array.from(
        { length: most - 1 },
        (_, n) => /** @type {[string, string]} */ ([`${n + 2}`, `${n + 2}`]),
      );
      const menu = ui.menu(label, { value: String(value), choices }, (chosen) =>
        store.edit({ [key]: Number(chosen), moves: { ...store.state.moves, mastermind: [] } }),
      );
      menu.control.dataset.key = key;
      return menu.element;
    };
    const checks = ui.row(
      game === "wordle" && ui.checkBox("Hard mode", hard, (hard) => store.edit({ hard })).element,
      ui.checkBox("Guess only what is still possible", consistent, (consistent) => store.edit({ consistent }))
        .element,
    );
    const sizes =
      game === "mastermind" && ui.row(size("Pegs", "pegs", pegs, 8), size("Colours", "colours", colours, 12));
    fill(settings, sizes, errors.game.element, checks, game === "wordle" && pickers.map((draw) => draw()));
    showBoard();
    return advise();
  }

  const choices = Object.entries(BOARDS).map(
    ([key, { title }]) => /** @type {[string, string]} */ ([key, title]),
  );
  const games = ui.switcher("Game", { value: store.state.game, choices }, (game) =>
    store.edit({ game, draft: ["", ""] }),
  );
  const form = h(
    "form",
    { onsubmit: addDraft },
    ui.row(entry.element, h("button", { class: "primary" }, "Add move")),
  );
  const hint = h(
    "p",
    { class: "hint" },
    "Enter a guess, set its reply on the board, then add the move. Any reply can be changed later.",
  );
  const actions = ui.row(
    history(root, store, refresh),
    ui.button("New game", () => play([])),
    reviewButton,
  );
  fill(
    root,
    ui.heading("Guess", "What is still possible, and the guess that wins soonest."),
    ui.columns(
      [
        ui.card("Board", games.element, rows, errors.moves.element, palette, form, hint, actions),
        ui.secondary(ui.card("Rules", settings)),
      ],
      [job.element, reviewing.element, reviewed, results],
    ),
  );
  store.onchange();
}
