// The Rules view: a puzzle of items and counting rules, what it makes certain, and why.

import { fill, h } from "../lib/dom.js";
import { filePicker } from "../lib/files.js";
import { history } from "../lib/history.js";
import { Job } from "../lib/job.js";
import { Store } from "../lib/store.js";
import * as ui from "../lib/widgets.js";
import { quoting, standsFor } from "../lib/wording.js";

/**
 * @typedef {object} Report
 * @property {string} outcome
 * @property {string} summary
 * @property {string | null} solutions
 * @property {string | null} prior
 * @property {{name: string, is: boolean | null, probability: number | null}[]} items
 * @property {{sentence: string}[]} steps
 * @property {string[]} [notes]
 * @property {{line: number, text: string}[]} [conflict]
 */

const EXAMPLE = `# One of five samples is infected.
exactly 1 in all
pool 1: at least 1 of a b c
pool 2: none of a d
pool 3: at least 1 of b c e
`;

/** @param {HTMLElement} root */
export function rulesView(root) {
  const store = new Store("rules", { text: EXAMPLE, density: "" });
  const hint = "One rule to a line, such as: exactly 2 of ann bob cy.";
  const puzzle = ui.textArea("Rules", { value: "", rows: 12, hint }, (text) => store.type({ text }));
  const density = ui.textBox("Chance of each item", { value: "", placeholder: "2%" }, (density) =>
    store.type({ density }),
  );
  standsFor("density", "Chance of each item", density.control);
  const [job, opening] = [new Job({ text: puzzle }), new Job()];
  const results = h("div", { class: "stack" });

  async function refresh() {
    const { text } = store.state;
    ui.put(puzzle.control, text);
    ui.put(density.control, store.state.density);
    const request = { text, explain: true, density: store.state.density || null };
    const report = await job.run("rules/solve", request, { stage: "Counting", into: results });
    if (report) fill(results, findings(report));
  }

  const picker = filePicker(
    { label: "Drop, paste or choose a file of rules", area: root },
    async ([file]) => {
      const decoded = await opening.run("page/text", { file });
      if (decoded) store.edit({ text: decoded.text });
    },
  );
  const actions = ui.row(
    history(root, store, refresh),
    ui.button("Example", () => store.edit({ text: EXAMPLE, density: "" })),
  );
  fill(
    root,
    ui.heading("Rules", "What follows from “2 of these”: pooled tests, rotas, boards of any shape."),
    ui.columns(ui.card("Puzzle", puzzle.element, density.element, picker, opening.element, actions), [
      job.element,
      results,
    ]),
  );
  store.onchange();
}

/**
 * @param {Report} report
 * @returns {import("../lib/dom.js").Child}
 */
function findings({ outcome, summary, solutions, prior, items, steps, notes = [], conflict }) {
  const standing = [h("p", { role: "status" }, quoting(summary)), ui.sentences(notes)];
  if (conflict) {
    const clashing = conflict.map(({ line, text }) => [`Line ${line}: `, h("code", {}, text)]);
    return ui.card("Answer", ui.row(ui.badge("bad", "Nothing fits")), standing, ui.sentences(clashing));
  }
  const rows = items.map(({ name, is, probability }) => [
    name,
    is === null ? ui.badge("doubt", "open") : ui.badge(is ? "good" : "plain", `proved ${is}`),
    probability === null ? "–" : ui.percent(probability, 1),
  ]);
  const proof = steps.map((step) => step.sentence);
  return [
    ui.card(
      "Answer",
      outcome === "unfinished" && ui.row(ui.badge("doubt", "Unfinished: more may be certain")),
      standing,
      solutions !== null && ui.figures([["Solutions", h("code", {}, solutions)]]),
      ui.table("The items", ["Item", "Verdict", "Chance of being true"], rows),
      prior && h("p", { class: "hint" }, `The chances assume that ${prior}.`),
    ),
    proof.length > 0 && ui.card("Why", ui.sentences(proof, "ol")),
  ];
}
