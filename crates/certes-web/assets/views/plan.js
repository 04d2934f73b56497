// The Plan view: a table of hypotheses and tests, its best tree, and a walk through it.

import { fill, h } from "../lib/dom.js";
import { download, example, filePicker } from "../lib/files.js";
import { history } from "../lib/history.js";
import { Job } from "../lib/job.js";
import { routeOptions } from "../lib/options.js";
import { Store } from "../lib/store.js";
import * as ui from "../lib/widgets.js";
import { quoting } from "../lib/wording.js";
import { TableGrid } from "./plan/grid.js";
import { decimal, outcomeLabel, planTree, valueOf } from "./plan/tree.js";

/** @typedef {import("../lib/files.js").Upload} Upload */

/**
 * A question answered, or with no outcome, a test whose outcome cannot be known.
 * @typedef {{test: string, outcome?: string}} Step
 */

/**
 * @typedef {object} Plan
 * @property {boolean} proved
 * @property {string} expected
 * @property {string} worst
 * @property {string[]} candidates
 * @property {string[]} notes
 * @property {import("./plan/tree.js").PlanNode} tree
 * @property {{test: string, cost: string, choices: {outcome: string, probability: string}[]} | null} next
 * @property {{reading: string[], dichotomous: string, mermaid_warning: string | null, verdict: string[], findings: string[], standing: string, key: string, graphviz: string, mermaid: string}} extras
 */

/** A person is waiting for the next question, so replanning settles for a good plan after this long. */
const WALK_SECONDS = 3;
const SET_ELSEWHERE = ["text", "file", "objective", "given", "without", "confidence", "allow_mistake"];

/** @param {HTMLElement} root */
export async function planView(root) {
  const start = {
    text: await (await example("no-start.csv")).text(),
    files: /** @type {Upload[]} */ ([]),
    options: /** @type {Record<string, unknown>} */ ({}),
    walk: /** @type {Step[]} */ ([]),
  };
  const store = await new Store("plan", { ...start, objective: "expected" }).withFiles({ files: "plan" });

  const hint =
    "A row for each hypothesis and a column for each test. A cost row and a prior column are optional.";
  const table = ui.textArea("Table", { value: "", rows: 5, hint }, (text) => store.type({ text, walk: [] }));
  const grid = new TableGrid((text) => store.type({ text, walk: [] }));
  const options = await routeOptions(
    "plan/solve",
    (field) => !SET_ELSEWHERE.includes(field),
    (options, typed) => (typed ? store.type({ options, walk: [] }) : store.edit({ options, walk: [] })),
  );
  const fileNote = h("div", { class: "row" });
  const fileError = ui.errorSlot();
  const solving = new Job({ ...options.slots, text: table, file: fileError });
  const [walking, opening] = [new Job(), new Job()];
  const summary = h("div", { class: "stack" });
  const walk = h("div", { class: "stack", "aria-live": "polite" });
  const tree = h("div", { class: "stack" });
  const key = h("pre", { class: "key" });
  const results = h("div", { class: "stack" }, ui.card("Best plan", summary), ui.card("Tree", tree));
  const walkCard = ui.card("Walk through it", walking.element, walk);
  /** @type {{asked: string, plan: Plan} | null} the whole plan, which a step of the walk leaves as it is */
  let whole = null;

  /** @returns {Promise<boolean>} false if a step of the walk got no answer */
  async function refresh() {
    const { text, files, walk: steps } = store.state;
    const [file] = files;
    ui.put(table.control, text);
    table.element.hidden = file !== undefined;
    grid.show(file ? "" : text);
    const close = ui.button("Close file", () => store.edit({ files: [], options: {}, walk: [] }));
    const edit = ui.button("Edit it here", async () => {
      const decoded = await opening.run("page/text", { file });
      if (decoded) store.edit({ files: [], text: decoded.text });
    });
    opening.cancel();
    fill(fileNote, file && [h("b", {}, file.name), !/\.xls.?$/i.test(file.name) && edit, close]);
    objective.select(store.state.objective);
    options.show(store.state.options);
    walking.cancel();

    const input = file ? { file } : { text };
    const request = { ...store.state.options, ...input, objective: store.state.objective, extras: true };
    if (whole?.asked !== JSON.stringify(request)) {
      whole = null;
      fill(key);
      walkCard.hidden = true;
      const plan = await solving.run("plan/solve", request, { stage: "Planning", into: results });
      grid.blame(solving.refusal);
      if (!plan) return true;
      whole = { asked: JSON.stringify(request), plan };
      fill(summary, planSummary(plan));
      fill(tree, plan.tree && treePanel(plan));
      fill(key, plan.extras.key);
      walkCard.hidden = false;
    }
    const given = steps.filter((step) => "outcome" in step).map((step) => [step.test, step.outcome]);
    const without = steps.filter((step) => !("outcome" in step)).map((step) => step.test);
    const replanning = { stage: "Replanning", seconds: WALK_SECONDS, into: walk };
    const rest =
      steps.length > 0
        ? await walking.run("plan/solve", { ...request, given, without }, replanning)
        : whole.plan;
    if (!rest) return walking.refusal === null;
    walk.hidden = false;
    fill(
      walk,
      walkPanel(rest, steps, (walk) => store.attempt({ walk })),
    );
    return true;
  }

  const objective = ui.switcher(
    "Objective",
    {
      value: "",
      choices: [
        ["expected", "Least on average"],
        ["worst", "Least at worst"],
      ],
    },
    (objective) => store.edit({ objective }),
  );
  const picker = filePicker({ label: "Drop, paste or choose a table or a workbook", area: root }, (files) =>
    store.edit({ files, options: {}, walk: [] }),
  );
  const input = ui.card(
    "Hypotheses and tests",
    grid.element,
    table.element,
    fileNote,
    picker,
    fileError.element,
    opening.element,
    h("details", {}, h("summary", {}, "How to read the table"), options.element),
    ui.row(
      objective.element,
      history(root, store, refresh),
      ui.button("Example", () => store.edit(start)),
    ),
  );
  fill(
    root,
    ui.heading("Plan", "The cheapest order of tests that finds a fault or names a specimen."),
    ui.columns([input, walkCard], [solving.element, results]),
    key,
  );
  store.onchange();
}

/**
 * @param {Plan} plan
 * @returns {import("../lib/dom.js").Child}
 */
function planSummary(plan) {
  return [
    ui.row(
      plan.proved
        ? ui.badge("good", "Proved optimal")
        : ui.badge("doubt", "Unfinished: the best found so far"),
    ),
    ui.figures([
      ["Expected cost", decimal(plan.expected)],
      ["Worst case", decimal(plan.worst)],
      ["Hypotheses", plan.candidates.length.toLocaleString("en")],
    ]),
    ui.sentences([...(plan.proved ? [] : plan.extras.verdict), ...plan.extras.findings, ...plan.notes]),
    h("h3", {}, "How the table was understood"),
    ui.sentences(plan.extras.reading),
  ];
}

/**
 * @param {Plan} plan
 * @returns {HTMLElement[]}
 */
function treePanel({ tree, extras }) {
  const holder = ui.scroller("The plan as a tree", planTree(tree));
  /** @type {(name: string, text: string) => () => void} */
  const save = (name, text) => () => download(name, new Blob([text]));
  const actions = ui.row(
    ui.button("Unfold all", () => fill(holder, planTree(tree, Infinity))),
    ui.button("Fold all", () => fill(holder, planTree(tree, 1))),
    ui.button("Print the key", () => print()),
    ui.button("Save as couplets", save("key.txt", extras.dichotomous)),
    ui.button("Save Graphviz", save("plan.dot", extras.graphviz)),
    ui.button("Save Mermaid", save("plan.mmd", extras.mermaid)),
  );
  return [holder, actions, h("p", { class: "hint" }, extras.mermaid_warning)];
}

/**
 * @param {Plan} rest the plan for what remains after `steps`
 * @param {Step[]} steps
 * @param {(steps: Step[]) => unknown} follow
 * @returns {import("../lib/dom.js").Child}
 */
function walkPanel({ next, candidates, extras }, steps, follow) {
  /** @type {(step: Step) => string} */
  const said = ({ test, outcome }) =>
    `${test}: ${outcome === undefined ? "not known" : outcomeLabel(outcome)}`;
  const choices = next?.choices.map(({ outcome, probability }) =>
    ui.button(
      [outcomeLabel(outcome), " ", h("small", {}, ui.percent(valueOf(probability)))],
      () => follow([...steps, { test: next.test, outcome }]),
      { class: "primary", "data-key": "first" },
    ),
  );
  const question = next && [
    h(
      "p",
      { class: "question" },
      "Check ",
      h("b", {}, next.test),
      ` (cost ${decimal(next.cost)}). What does it show?`,
    ),
    ui.row(
      choices,
      ui.button("Don’t know", () => follow([...steps, { test: next.test }]), { "data-key": "skip" }),
    ),
    h("p", { class: "hint" }, quoting(extras.standing)),
  ];
  const conclusion = [
    ui.row(
      candidates.length === 1
        ? ui.badge("good", "Identified")
        : ui.badge("doubt", "No test left tells these apart"),
    ),
    h("p", { class: "question", tabindex: -1, "data-key": "first" }, h("b", {}, candidates.join(" or "))),
  ];
  const back = ui.row(
    ui.button("Back", () => follow(steps.slice(0, -1)), { "data-key": "back" }),
    ui.button("Start again", () => follow([]), { "data-key": "first" }),
  );
  return [ui.sentences(steps.map(said), "ol"), question ?? conclusion, steps.length > 0 && back];
}
