// A plan as a tree whose branches fold. A branch is built when it is first opened, so size costs nothing.

import { h } from "../../lib/dom.js";

/** @typedef {{test: string, cost: string, branches: Record<string, PlanNode>} | {hypotheses: string[], unfinished?: boolean, same_as?: number}} PlanNode */

/** A tree of up to this many endings starts fully open. */
const SMALL = 24;

/**
 * @param {string} fraction such as "17/5"
 * @returns {number}
 */
export function valueOf(fraction) {
  const [top, bottom = 1] = fraction.split("/").map(Number);
  return top / bottom;
}

/**
 * @param {string} fraction
 * @returns {string}
 */
export function decimal(fraction) {
  return valueOf(fraction).toLocaleString("en", { maximumSignificantDigits: 5 });
}

/**
 * @param {string} outcome
 * @returns {string}
 */
export function outcomeLabel(outcome) {
  return outcome === "" ? "(empty)" : outcome;
}

/**
 * @param {PlanNode} node
 * @returns {number}
 */
function endings(node) {
  return "test" in node ? Object.values(node.branches).reduce((sum, next) => sum + endings(next), 0) : 1;
}

/**
 * @param {PlanNode} node
 * @param {string | null} outcome what led here
 * @param {number} open how many levels to show
 * @returns {HTMLElement}
 */
function branch(node, outcome, open) {
  const label = outcome !== null && h("span", { class: "outcome" }, outcomeLabel(outcome));
  if (!("test" in node)) {
    return h(
      "div",
      { class: "ending" },
      label,
      h("span", { class: "hypothesis" }, node.hypotheses.join(" or ")),
      (node.unfinished || node.same_as !== undefined) &&
        h("span", { class: "hint" }, " More tests follow; the walk goes on from here."),
    );
  }
  const summary = h(
    "summary",
    {},
    label,
    h("b", {}, node.test),
    h("span", { class: "hint" }, `cost ${decimal(node.cost)}`),
  );
  const details = h("details", { open: open > 0 }, summary);
  const grow = () => {
    if (!details.open || details.childElementCount > 1) return;
    const branches = Object.entries(node.branches).map(([seen, next]) =>
      h("li", {}, branch(next, seen, open - 1)),
    );
    details.append(h("ul", {}, branches));
  };
  details.addEventListener("toggle", grow);
  grow();
  return details;
}

/**
 * @param {PlanNode} root
 * @param {number} [open] how many levels to show; by default all of a small tree and two of a large one
 * @returns {HTMLElement}
 */
export function planTree(root, open = endings(root) <= SMALL ? Infinity : 2) {
  return h("div", { class: "tree" }, branch(root, null, open));
}
