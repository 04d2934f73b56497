// The Guess view: a board on which to enter guesses and replies, beside the advice.

import { fill, h, refill } from "../lib/dom.js";
import { filePicker } from "../lib/files.js";
import { Job } from "../lib/job.js";
import { keepFiles, keptFiles, Store } from "../lib/store.js";
import * as ui from "../lib/widgets.js";
import { advicePanel } from "./guess/advice.js";
import { BOARDS } from "./guess/boards.js";

/** @typedef {[guess: string, reply: string]} Move */

const QUICK_SECONDS = 1;
const LONG_SECONDS = 120;

const EXAMPLE = {
  game: "wordle",
  pegs: 4,
  colours: 6,
  hard: false,
  consistent: false,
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
  const store = new Store("guess", EXAMPLE);
  const lists = { answers: await keptFiles("answers"), guesses: await keptFiles("guesses") };
  /** @type {import("./guess/advice.js").Advice | null} */
  let advice = null;

  const errors = {
    game: ui.errorSlot(),
    moves: ui.errorSlot(),
    answers: ui.errorSlot(),
    guesses: ui.errorSlot(),
  };
  const job = new Job(errors);
  const entry = ui.textBox("Next guess", { value: store.state.draft[0] }, (guess) => draft(guess));
  const [rows, palette, settings] = [h("ol", { class: "moves" }), ui.row(), h("div", { class: "stack" })];
  const results = h("div", { class: "stack" });
  const undo = ui.button("Undo", () => {
    store.undo();
    restart();
  });

  /** @returns {Move[]} */
  const moves = () => store.state.moves[store.state.game];

  /** @param {Move[]} played */
  async function play(played) {
    store.edit({ moves: { ...store.state.moves, [store.state.game]: played } });
    await advise();
  }

  /**
   * @param {string} guess
   * @param {string} [reply]
   */
  function draft(guess, reply = "") {
    store.set({ draft: [guess, reply] });
    showBoard();
  }

  /** @param {Event} event */
  async function addDraft(event) {
    event.preventDefault();
    const [guess, reply] = [store.state.draft[0].trim(), store.state.draft[1]];
    if (!guess) return entry.show("Type a guess first.");
    const added = play([...moves(), [guess, reply || BOARDS[store.state.game].blank(guess)]]);
    const wasRight = !errors.moves.element.textContent;
    draft("");
    await added;
    // A guess that the game refuses goes back into the box, to be put right.
    const refusal = errors.moves.element.textContent;
    if (!wasRight || !refusal || moves().at(-1)?.[0] !== guess) return;
    store.undo();
    await advise();
    entry.show(refusal);
  }

  function showBoard() {
    const board = BOARDS[store.state.game];
    const [guess, reply] = store.state.draft;
    const length =
      store.state.game === "mastermind"
        ? store.state.pegs
        : [...(advice?.best ?? moves()[0]?.[0] ?? "")].length;
    const played = moves().map(([guess, reply], index) => {
      const name = `Guess ${index + 1}`;
      const row = board.row({
        guess,
        reply,
        name,
        length,
        change: (reply) => play(moves().with(index, [guess, reply])),
      });
      const remove = ui.button("✕", () => play(moves().toSpliced(index, 1)), {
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
      reply: reply || board.blank(guess),
      name: "Next guess",
      length,
      change: (reply) => draft(guess, reply),
    });
    refill(rows, played, !advice?.won && h("li", { class: "draft" }, h("span", { class: "turn" }), next));
    if (entry.control.value !== guess) entry.control.value = guess;
    entry.show("");
    undo.disabled = !store.canUndo;
  }

  async function advise(seconds = QUICK_SECONDS) {
    showBoard();
    const { game, pegs, colours, hard, consistent } = store.state;
    const wordle = game === "wordle" && { hard, answers: lists.answers[0], guesses: lists.guesses[0] };
    const request = {
      game,
      consistent,
      ...wordle,
      ...(game === "mastermind" && { pegs, colours }),
      moves: moves(),
      extras: true,
    };
    const answer = await job.run("guess/next", request, { stage: "Searching", seconds, into: results });
    if (!answer) return;
    advice = /** @type {import("./guess/advice.js").Advice} */ (answer);
    store.set({ moves: { ...store.state.moves, [game]: advice.extras.moves } });
    showBoard();
    const panel = advicePanel(advice, BOARDS[game], {
      use: (guess) => {
        draft(guess);
        entry.control.focus();
      },
      correct: (changes) =>
        play(changes.reduce((all, { index, guess, reply }) => all.with(index, [guess, reply]), moves())),
      thinkLonger: () => advise(LONG_SECONDS),
    });
    fill(results, panel);
  }

  /**
   * @param {"answers" | "guesses"} which
   * @param {string} label
   * @returns {HTMLElement}
   */
  function listPicker(which, label) {
    const holder = h("div", { class: "stack" });
    /** @param {import("../lib/files.js").Upload[]} files */
    const use = (files) => {
      keepFiles(which, (lists[which] = files));
      show();
      restart();
    };
    const picker = filePicker({ label: `Drop or choose the ${label}`, area: null }, use);
    const show = () => {
      const chosen = lists[which].map(({ name }) =>
        ui.row(
          `The ${label}: `,
          h("b", {}, name),
          ui.button("Remove", () => use([])),
        ),
      );
      fill(holder, chosen[0] ?? picker, errors[which].element);
    };
    show();
    return holder;
  }
  const pickers = [
    listPicker("answers", "list of answers"),
    listPicker("guesses", "list of allowed guesses"),
  ];

  /** @param {Partial<typeof EXAMPLE>} changes */
  function configure(changes) {
    store.edit(changes);
    restart();
  }

  /** Draws everything that depends on the game, and asks again. */
  function restart() {
    const { game, pegs, colours, hard, consistent } = store.state;
    const board = BOARDS[game];
    advice = null;
    games.select(game);
    const symbols = board.palette({ colours }).map((symbol) =>
      ui.button(board.piece(symbol), () => draft(store.state.draft[0] + symbol, store.state.draft[1]), {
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
        configure({ [key]: Number(chosen), moves: { ...store.state.moves, mastermind: [] } }),
      );
      menu.control.dataset.key = key;
      return menu.element;
    };
    const checks = ui.row(
      game === "wordle" && ui.checkBox("Hard mode", hard, (hard) => configure({ hard })).element,
      ui.checkBox("Guess only what is still possible", consistent, (consistent) => configure({ consistent }))
        .element,
    );
    const sizes =
      game === "mastermind" && ui.row(size("Pegs", "pegs", pegs, 8), size("Colours", "colours", colours, 12));
    refill(settings, sizes, errors.game.element, checks, game === "wordle" && pickers);
    advise();
  }

  const choices = Object.entries(BOARDS).map(
    ([key, { title }]) => /** @type {[string, string]} */ ([key, title]),
  );
  const games = ui.switcher("Game", { value: store.state.game, choices }, (game) =>
    configure({ game, draft: ["", ""] }),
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
    undo,
    ui.button("New game", () => play([])),
  );
  fill(
    root,
    ui.heading("Guess", "What is still possible, and the guess that wins soonest."),
    ui.columns(
      [
        ui.card("Board", games.element, rows, errors.moves.element, palette, form, hint, actions),
        ui.secondary(ui.card("Rules", settings)),
      ],
      [job.element, results],
    ),
  );
  restart();
}
