// The proof of one cell, a step at a time.

import { fill, h } from "../../lib/dom.js";
import { Job } from "../../lib/job.js";
import * as ui from "../../lib/widgets.js";
import { cellName } from "./position.js";

/** @typedef {import("./position.js").Cell} Cell */
/** @typedef {{cell: Cell, is: string, clues: Cell[], given: Cell[], sentence: string}} Step */

export class Proof {
  #job = new Job();
  #body = h("div", { class: "stack", "aria-live": "polite" });
  /** @type {Step[]} */
  #steps = [];
  #at = 0;
  #redraw;

  /** @type {import("./grid.js").Mark[]} the cells that the step on show rests on and settles */
  marks = [];
  element = ui.card("Proof", this.#job.element, this.#body);

  /** @param {() => unknown} redraw called when `marks` change */
  constructor(redraw) {
    this.#redraw = redraw;
    this.clear();
  }

  clear() {
    this.#job.cancel();
    this.marks = [];
    fill(
      this.#body,
      h("p", { class: "hint" }, "In Study, pick a hidden cell to see why it is safe or a mine."),
    );
  }

  /**
   * @param {object} position the fields that give the position to a route
   * @param {Cell} cell
   */
  async explain(position, cell) {
    const explanation = await this.#job.run("mines/explain", { ...position, cell }, { stage: "Proving" });
    if (!explanation) return;
    this.#steps = explanation.steps;
    if (this.#steps.length > 0) return this.#show(0);
    this.marks = [{ kind: "target", words: "picked", cells: [cell] }];
    const remarks = [...(explanation.notes ?? []), explanation.reason].filter(Boolean);
    fill(
      this.#body,
      remarks.map((remark) => h("p", {}, remark)),
    );
    this.#redraw();
  }

  /** @param {number} at */
  #show(at) {
    const count = this.#steps.length;
    this.#at = (at + count) % count;
    const { cell, clues, given, sentence } = this.#steps[this.#at];
    const goal = this.#steps[count - 1];
    this.marks = [
      { kind: "given", words: "settled earlier", cells: given },
      { kind: "reason", words: `a clue for step ${this.#at + 1}`, cells: clues },
      { kind: "target", words: "settled by this step", cells: [cell] },
    ];
    const controls = ui.row(
      ui.button("Previous", () => this.#show(this.#at - 1), { "data-key": "previous" }),
      ui.button("Next step", () => this.#show(this.#at + 1), { "data-key": "next" }),
      h("span", { class: "hint" }, `Step ${this.#at + 1} of ${count}`),
    );
    const verdict = ui.badge(
      goal.is === "safe" ? "good" : "bad",
      `${cellName(goal.cell)} is ${goal.is === "safe" ? "safe" : "a mine"}`,
    );
    fill(this.#body, ui.row(verdict), count > 1 && controls, h("p", {}, sentence));
    this.#redraw();
  }
}
