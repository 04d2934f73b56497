// The Mines view: one position, which is studied, drawn or played, and analysed after every change.

import { fill, h } from "../lib/dom.js";
import { example, filePicker } from "../lib/files.js";
import { history } from "../lib/history.js";
import { Job } from "../lib/job.js";
import { Store } from "../lib/store.js";
import * as ui from "../lib/widgets.js";
import { standsFor } from "../lib/wording.js";
import { Grid, gridLegend } from "./mines/grid.js";
import { analysisPanel, bestPanel, stoppedPanel } from "./mines/panels.js";
import { cellName, fromText, repaired, toText, withSquare } from "./mines/position.js";
import { Proof } from "./mines/proof.js";
import { NO_SCREENSHOT, screenshotCard } from "./mines/screenshot.js";
import { drawingTools, playingTools, symbolFor } from "./mines/tools.js";

/** @typedef {import("./mines/position.js").Cell} Cell */
/** @typedef {import("./mines/position.js").Position} Position */

/** An answer that comes within this many milliseconds replaces the last one without a blank between. */
const FLICKER = 80;

/**
 * @param {string} size
 * @param {boolean} [no_guess]
 * @returns {{size: string, no_guess?: boolean, seed: number, clicks: Cell[], flags: Cell[]}}
 */
function newGame(size, no_guess) {
  return { size, no_guess, seed: Math.floor(Math.random() * 2 ** 32), clicks: [], flags: [] };
}

/** @param {HTMLElement} root */
export async function minesView(root) {
  const sample = await (await example("expert.txt")).text();
  const store = await new Store("mines", {
    ...NO_SCREENSHOT,
    text: sample,
    mode: "study",
    ignoreFlags: false,
    game: newGame("16x16x40"),
  }).withFiles({ screenshots: "mines" });
  const settings = new Store("mines-settings", { brush: "1", assisted: true });
  /** The position on the board, and the text that it stands for. */
  let shown = { text: "", position: /** @type {Position} */ ({ rows: ["#"], total: null }) };
  /** @type {import("./mines/panels.js").Analysis | null} */
  let analysis = null;
  /** @type {Cell[]} */
  let bestCell = [];
  /** What the player sees. It is kept apart from the position under study, which a game must not replace. */
  let played = { text: "", state: "playing", mines: /** @type {Cell[]} */ ([]) };
  let blanking = 0;
  let isFirstDrawing = true;

  const hint = "A WxHxM board, a .mine file, minesweepr text or a Gopher Hole view.";
  const source = ui.textArea("Position as text", { value: "", rows: 6, hint }, (text) =>
    store.type(fromUser(text)),
  );
  const jobs = {
    solve: new Job({ text: source }),
    best: new Job(),
    game: new Job(),
    read: new Job(),
    open: new Job(),
  };
  const grid = new Grid(press);
  const proof = new Proof(draw);
  const screenshot = screenshotCard((cell, symbol) => grid.locked || paint(cell, symbol));
  const [summary, best] = [h("div", { class: "stack", role: "status" }), h("div", { class: "stack" })];
  const bestCard = ui.card("Best move", jobs.best.element, best);
  const panels = h("div", { class: "stack" }, proof.element, ui.card("Analysis", summary), bestCard);
  const side = h("div", { class: "stack" }, jobs.solve.element, panels);
  const trust = ui.checkBox("Trust flags", true, (trusted) => store.edit({ ignoreFlags: !trusted }));
  const flagging = ui.checkBox("Clicks set flags", false, () => {});
  const drawing = drawingTools(settings.state.brush, {
    pick: (brush) => settings.set({ brush }),
    reshape: (change) => place(change(shown.position)),
  });
  standsFor("mines", "Mines in all", drawing.total, () => store.edit({ mode: "draw" }));
  standsFor("ignore-flags", "Trust flags", trust.control);
  const playing = playingTools(
    { size: store.state.game.size, assisted: settings.state.assisted },
    {
      start: (size, noGuess) => store.edit({ game: newGame(size, noGuess) }),
      assist: (assisted) => {
        settings.set({ assisted });
        draw();
      },
    },
  );
  const modes = ui.switcher(
    "Mode",
    {
      value: "",
      choices: [
        ["study", "Study"],
        ["draw", "Draw"],
        ["play", "Play"],
      ],
    },
    (mode) => store.edit({ mode }),
  );

  /**
   * @param {string} text
   * @returns {Partial<typeof store.state>} what makes that, and not a game or a screenshot, the position
   */
  function fromUser(text) {
    return { ...NO_SCREENSHOT, text, mode: store.state.mode === "play" ? "study" : store.state.mode };
  }

  /**
   * @param {Position} position
   * @param {Cell[]} [doubtful]
   */
  function place(position, doubtful = store.state.doubtful) {
    shown = { text: toText(position), position };
    const isOnBoard = (/** @type {Cell} */ [row, column]) => position.rows[row]?.[column] !== undefined;
    store.edit({ text: shown.text, doubtful: doubtful.filter(isOnBoard) });
  }

  /**
   * @param {Cell} cell
   * @param {string} symbol
   */
  function paint(cell, symbol) {
    const others = store.state.doubtful.filter((other) => cellName(other) !== cellName(cell));
    place(withSquare(shown.position, cell, symbol), others);
  }

  /**
   * @param {Cell} cell
   * @param {string} key
   * @returns {boolean} whether the key meant something
   */
  function press(cell, key) {
    const { mode, game } = store.state;
    const { position } = shown;
    const symbol = position.rows[cell[0]]?.[cell[1]];
    const isCovered = symbol === "#" || symbol === "F";
    if (mode === "draw") {
      const painted = key === "Enter" ? settings.state.brush : symbolFor(key);
      if (painted) paint(cell, painted === "F" && symbol === "F" ? "#" : painted);
      return painted !== undefined;
    }
    const flags = key.toLowerCase() === "f" || (key === "Enter" && flagging.control.checked);
    if (!isCovered || !(flags || key === "Enter")) return false;
    if (mode === "study") {
      if (flags) paint(cell, symbol === "F" ? "#" : "F");
      else proof.explain(request(), cell);
    } else if (flags) {
      const others = game.flags.filter((flag) => cellName(flag) !== cellName(cell));
      store.attempt({ game: { ...game, flags: symbol === "F" ? others : [...others, cell] } });
    } else if (symbol === "#") store.attempt({ game: { ...game, clicks: [...game.clicks, cell] } });
    return true;
  }

  /** @returns {{text: string, ignore_flags: boolean}} a player's flags are only notes, so they are not trusted during a game */
  function request() {
    const { mode, text, ignoreFlags } = store.state;
    return mode === "play" ? { text: played.text, ignore_flags: true } : { text, ignore_flags: ignoreFlags };
  }

  function draw() {
    const isShown = store.state.mode !== "play" || settings.state.assisted;
    side.hidden = !isShown;
    const clashing = [...(analysis?.conflict ?? []), ...(analysis?.conflict_flags ?? [])];
    const marks = [
      { kind: "best", words: "best move", cells: bestCell },
      { kind: "doubtful", words: "in doubt", cells: store.state.mode === "play" ? [] : store.state.doubtful },
      { kind: "clash", words: "clashes", cells: clashing },
      ...proof.marks,
    ];
    const { rows } = shown.position;
    const isLost = store.state.mode === "play" && played.state === "lost";
    if (isLost) grid.draw(rows, { safe: [], mines: played.mines }, []);
    else grid.draw(rows, isShown ? analysis : null, isShown ? marks : []);
  }

  /** Draws the board, which takes no edits unless it is that of the text. */
  function showPosition() {
    grid.locked = drawing.element.inert = shown.text !== request().text;
    drawing.show(shown.position);
    draw();
  }

  /** @returns {Promise<boolean>} whether the game was replayed */
  async function replay() {
    const { flags, ...game } = store.state.game;
    const seen = await jobs.game.run("page/game", game);
    if (!seen) return false;
    const position = flags.reduce(
      (p, cell) => (p.rows[cell[0]][cell[1]] === "#" ? withSquare(p, cell, "F") : p),
      fromText(seen.board),
    );
    shown = { text: toText(position), position };
    played = { text: shown.text, state: seen.state, mines: seen.mines };
    return true;
  }

  /** Shows the board of a new text without waiting for its analysis, which may be slow. */
  async function readText() {
    const { text } = request();
    grid.locked = drawing.element.inert = true;
    const read = await jobs.read.run("page/board", { text });
    if (!read) return;
    shown = { text, position: fromText(read.board) };
    showPosition();
  }

  /** @returns {Promise<boolean>} false if a move in a game got no answer */
  async function refresh() {
    const { mode, ignoreFlags, game } = store.state;
    for (const job of Object.values(jobs)) job.cancel();
    proof.clear();
    [analysis, bestCell] = [null, []];
    clearTimeout(blanking);
    blanking = setTimeout(draw, FLICKER);
    modes.select(mode);
    screenshot.show(mode === "play" ? NO_SCREENSHOT : store.state);
    drawing.element.hidden = mode !== "draw";
    playing.element.hidden = mode !== "play";
    trust.element.hidden = mode === "play";
    flagging.element.hidden = mode === "draw";
    trust.control.checked = !ignoreFlags;
    if (mode === "play") {
      if (!(await replay())) return jobs.game.refusal === null;
      playing.show({ ...game, state: played.state, isFresh: game.clicks.length === 0 });
    }
    ui.put(source.control, request().text);
    if (mode === "play" && (game.clicks.length === 0 || played.state !== "playing")) {
      panels.hidden = true;
      showPosition();
      return true;
    }
    if (shown.text === request().text) grid.locked = drawing.element.inert = false;
    else readText();
    analyse();
    return true;
  }

  async function analyse() {
    const [{ mode }, asked] = [store.state, request()];
    const options = { stage: "Counting", into: panels };
    const answer = await jobs.solve.run("mines/solve", { ...asked, extras: true }, options);
    if (jobs.solve.refusal) draw();
    if (!answer) return;
    jobs.read.cancel();
    clearTimeout(blanking);
    analysis = /** @type {import("./mines/panels.js").Analysis} */ (answer);
    const position = fromText(analysis.extras.board);
    shown = { text: asked.text, position };
    showPosition();
    /** @param {import("./mines/position.js").Repair} repair */
    const apply = (repair) => place(repaired(position, repair));
    fill(summary, analysisPanel(analysis, position, mode === "play" ? null : apply));
    proof.element.hidden = analysis.outcome === "contradiction" || mode === "play";
    bestCard.hidden = analysis.outcome === "contradiction";
    if (analysis.outcome === "solved") return advise();
    best.hidden = false;
    bestCell = analysis.safe.slice(0, 1);
    fill(best, stoppedPanel(bestCell[0]));
    draw();
  }

  /** The best move can take a second, so it is asked for after the heat map is drawn. */
  async function advise() {
    const answer = await jobs.best.run(
      "mines/solve",
      { ...request(), best: true },
      { stage: "Looking ahead", into: best },
    );
    if (!answer) return;
    bestCell = answer.best ? [answer.best] : [];
    fill(best, bestPanel(answer.advice));
    draw();
    if (isFirstDrawing && answer.best) grid.bringIntoView(answer.best);
    isFirstDrawing = false;
  }

  const label = "Drop, paste or choose a screenshot or a position";
  const picker = filePicker({ label, area: root }, async ([file]) => {
    const read = await jobs.open.run("page/board", { file }, { stage: "Reading" });
    if (read?.doubtful) {
      const { board, doubtful, notes } = read;
      return store.edit({ ...fromUser(board), screenshots: [file], doubtful, remarks: notes });
    }
    // Text that is refused is still shown, to be put right.
    if (!read && !jobs.open.refusal?.line) return;
    const decoded = await jobs.open.run("page/text", { file });
    if (decoded) store.edit(fromUser(decoded.text));
  });
  const toolbar = ui.row(
    modes.element,
    history(root, store, refresh),
    ui.button("Example", () => store.edit(fromUser(sample))),
    trust.element,
    flagging.element,
  );
  const board = ui.card(
    "Board",
    toolbar,
    drawing.element,
    playing.element,
    jobs.game.element,
    grid.element,
    gridLegend(),
  );
  fill(
    root,
    ui.heading(
      "Mines",
      "Every certain cell with its proof, exact chances, and the move that wins most often.",
    ),
    ui.columns(
      [
        board,
        screenshot.element,
        ui.secondary(ui.card("Paste or open", source.element, picker, jobs.open.element)),
      ],
      side,
      "wide-left",
    ),
  );
  store.onchange();
}
