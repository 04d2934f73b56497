// The Mines view: one position, which is studied, drawn or played, and analysed after every change.

import { fill, h } from "../lib/dom.js";
import { example, filePicker } from "../lib/files.js";
import { Job } from "../lib/job.js";
import { Store } from "../lib/store.js";
import * as ui from "../lib/widgets.js";
import { Grid, gridLegend } from "./mines/grid.js";
import { analysisPanel, bestPanel } from "./mines/panels.js";
import { cellName, fromText, repaired, toText, withSquare } from "./mines/position.js";
import { Proof } from "./mines/proof.js";
import { drawingTools, playingTools, symbolFor } from "./mines/tools.js";

/** @typedef {import("./mines/position.js").Cell} Cell */
/** @typedef {import("./mines/position.js").Position} Position */

/**
 * @param {string} size
 * @returns {{size: string, seed: number, clicks: Cell[], flags: Cell[]}}
 */
function newGame(size) {
  return { size, seed: Math.floor(Math.random() * 2 ** 32), clicks: [], flags: [] };
}

/** @param {HTMLElement} root */
export async function minesView(root) {
  const sample = await (await example("expert.txt")).text();
  const store = new Store("mines", {
    text: sample,
    mode: "study",
    ignoreFlags: false,
    game: newGame("16x16x40"),
  });
  const settings = new Store("mines-settings", { brush: "1", assisted: true });
  /** @type {Position} */
  let position = { rows: ["#"], total: null };
  /** @type {import("./mines/panels.js").Analysis | null} */
  let analysis = null;
  /** @type {Cell[]} */
  let bestCell = [];
  /** What the player sees. It is kept apart from the position under study, which a game must not replace. */
  let played = { text: "", state: "playing" };
  let isFirstDrawing = true;

  const hint = "A WxHxM board, a .mine file, minesweepr text or a Gopher Hole view.";
  const source = ui.textArea("Position as text", { value: "", rows: 6, hint }, (text) =>
    edit({ text, mode: modeForText() }),
  );
  const fileError = ui.errorSlot();
  const jobs = {
    solve: new Job({ text: source }),
    best: new Job(),
    game: new Job(),
    open: new Job({ file: fileError }),
  };
  const grid = new Grid(press);
  const proof = new Proof(draw);
  const [summary, best] = [h("div", { class: "stack", role: "status" }), h("div", { class: "stack" })];
  const bestCard = ui.card("Best move", jobs.best.element, best);
  const panels = h("div", { class: "stack" }, proof.element, ui.card("Analysis", summary), bestCard);
  const side = h("div", { class: "stack" }, jobs.solve.element, panels);
  const trust = ui.checkBox("Trust flags", true, (trusted) => edit({ ignoreFlags: !trusted }));
  const flagging = ui.checkBox("Clicks set flags", false, () => {});
  const undo = ui.button("Undo", () => {
    store.undo();
    refresh();
  });
  const drawing = drawingTools(settings.state.brush, {
    pick: (brush) => settings.set({ brush }),
    reshape: (change) => place(change(position)),
  });
  const playing = playingTools(
    { size: store.state.game.size, assisted: settings.state.assisted },
    {
      start: (size) => edit({ game: newGame(size) }),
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
    (mode) => edit({ mode }),
  );

  /** @returns {string} a mode in which the text, and not a game, is the position */
  function modeForText() {
    return store.state.mode === "play" ? "study" : store.state.mode;
  }

  /** @param {Partial<typeof store.state>} changes */
  function edit(changes) {
    store.edit(changes);
    fileError.show("");
    refresh();
  }

  /** @param {Position} changed */
  function place(changed) {
    position = changed;
    edit({ text: toText(changed) });
  }

  /**
   * @param {Cell} cell
   * @param {string} key
   * @returns {boolean} whether the key meant something
   */
  function press(cell, key) {
    const { mode, game } = store.state;
    const symbol = position.rows[cell[0]]?.[cell[1]];
    const isCovered = symbol === "#" || symbol === "F";
    if (mode === "draw") {
      const painted = key === "Enter" ? settings.state.brush : symbolFor(key);
      if (painted) place(withSquare(position, cell, painted === "F" && symbol === "F" ? "#" : painted));
      return painted !== undefined;
    }
    const flags = key.toLowerCase() === "f" || (key === "Enter" && flagging.control.checked);
    if (!isCovered || !(flags || key === "Enter")) return false;
    if (mode === "study") {
      if (flags) place(withSquare(position, cell, symbol === "F" ? "#" : "F"));
      else proof.explain(request(), cell);
    } else if (flags) {
      const others = game.flags.filter((flag) => cellName(flag) !== cellName(cell));
      edit({ game: { ...game, flags: symbol === "F" ? others : [...others, cell] } });
    } else if (symbol === "#") edit({ game: { ...game, clicks: [...game.clicks, cell] } });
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
      { kind: "clash", words: "clashes", cells: clashing },
      ...proof.marks,
    ];
    grid.draw(position.rows, isShown ? analysis : null, isShown ? marks : []);
  }

  /** @returns {Promise<boolean>} whether the game could be replayed */
  async function replay() {
    const { flags, ...game } = store.state.game;
    const seen = await jobs.game.run("page/game", game);
    if (!seen) return false;
    const flagged = flags.reduce(
      (p, cell) => (p.rows[cell[0]][cell[1]] === "#" ? withSquare(p, cell, "F") : p),
      fromText(seen.board),
    );
    played = { text: toText(flagged), state: seen.state };
    playing.show(seen.state);
    return true;
  }

  async function refresh() {
    const { mode, ignoreFlags } = store.state;
    for (const job of Object.values(jobs)) job.cancel();
    proof.clear();
    modes.select(mode);
    drawing.element.hidden = mode !== "draw";
    playing.element.hidden = mode !== "play";
    trust.element.hidden = mode === "play";
    flagging.element.hidden = mode === "draw";
    trust.control.checked = !ignoreFlags;
    undo.disabled = !store.canUndo;
    if (mode === "play" && !(await replay())) return;
    const { text } = request();
    if (source.control.value !== text) source.control.value = text;

    const answer = await jobs.solve.run(
      "mines/solve",
      { ...request(), extras: true },
      { stage: "Counting", into: panels },
    );
    // The last board stays in view beside a refused text, but proves nothing about it.
    grid.element.inert = panels.hidden === true;
    if (grid.element.inert) grid.draw(position.rows, null, []);
    if (!answer) return;
    analysis = /** @type {import("./mines/panels.js").Analysis} */ (answer);
    position = fromText(analysis.extras.board);
    bestCell = [];
    draw();
    drawing.show(position);
    fill(
      summary,
      analysisPanel(analysis, mode === "play" ? null : (repair) => place(repaired(position, repair))),
    );
    proof.element.hidden = analysis.outcome === "contradiction" || mode === "play";
    bestCard.hidden = analysis.outcome !== "solved" || (mode === "play" && played.state !== "playing");
    if (!bestCard.hidden) await advise();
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

  const picker = filePicker({ label: "Drop or choose a position", area: root }, async ([file]) => {
    const decoded = await jobs.open.run("page/text", { file });
    if (decoded) edit({ text: decoded.text, mode: modeForText() });
  });
  const toolbar = ui.row(
    modes.element,
    undo,
    ui.button("Example", () => edit({ text: sample, mode: modeForText() })),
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
        ui.secondary(ui.card("Paste or open", source.element, picker, fileError.element, jobs.open.element)),
      ],
      side,
      "wide-left",
    ),
  );
  refresh();
}
