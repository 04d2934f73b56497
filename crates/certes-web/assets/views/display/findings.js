// A reading, or a diagnosis: the drawn display, the true reading, causes, repairs and what to check next.

import { h } from "../../lib/dom.js";
import { download } from "../../lib/files.js";
import * as ui from "../../lib/widgets.js";
import { quoting } from "../../lib/wording.js";
import { drawDisplay, drawFrame } from "./segments.js";

/** @typedef {{strict: string, fewest: string}} Readings */
/** @typedef {{kind: string, frame: number, segment: number, options: Record<string, string>, sentence: string}} Repair */

/**
 * @typedef {object} Diagnosis
 * @property {string} outcome
 * @property {string} summary
 * @property {string[]} assumptions
 * @property {string[]} [notes]
 * @property {{leading_zero: boolean}} display
 * @property {{condition: string | null, certainty: string, sentence: string}[]} segments
 * @property {string} last_frame
 * @property {Readings | null} now
 * @property {{value: Readings, row: Readings} | null} next
 * @property {string} start_count
 * @property {string[]} starts
 * @property {{sentence: string}[]} checks
 * @property {{sentence: string}[]} causes
 * @property {Repair[]} repairs
 * @property {{frame: number, segment: number}[]} conflict
 * @property {string[]} [frames]
 * @property {{svg: string, annotated: string | null, clashes: string[]}} extras
 */

/** @type {Record<string, string>} */
const LETTERS = { working: "W", dead: "B", stuck_lit: "I" };
const STARTS_SHOWN = 24;

/**
 * @param {Diagnosis} diagnosis
 * @returns {import("../../lib/dom.js").Child}
 */
function drawing({ segments, last_frame }) {
  const display = drawDisplay(
    last_frame,
    { role: "group", "aria-label": "The condition of each segment" },
    (index) => {
      const { condition, certainty, sentence } = segments[index];
      const letter = LETTERS[condition ?? ""] ?? "?";
      return {
        kind: `${certainty} ${condition ?? ""}`,
        letter: certainty === "proved" ? letter : letter.toLowerCase(),
        attributes: { role: "img", "aria-label": sentence },
      };
    },
  );
  /** @type {(kind: string, letter: string, meaning: string) => HTMLElement} */
  const entry = (kind, letter, meaning) =>
    h("li", {}, h("span", { class: `swatch ${kind}` }, letter), meaning);
  const legend = [
    entry("proved working", "W", "proved working"),
    entry("proved dead", "B", "proved dead"),
    entry("proved stuck_lit", "I", "proved stuck lit"),
    entry("presumed working", "w", "small and dashed: presumed"),
    entry("unknown", "?", "unknown"),
  ];
  const names = "Segments a to f run clockwise from the top, and g is the middle.";
  return [
    h("div", { class: "conditions" }, display),
    h("ul", { class: "legend" }, legend),
    h("p", { class: "hint" }, names),
  ];
}

/**
 * @param {Diagnosis} diagnosis
 * @returns {import("../../lib/dom.js").Child}
 */
function truth({ now, next, starts, start_count }) {
  const more = Number(start_count) > STARTS_SHOWN ? ` and more, ${start_count} in all` : "";
  const nextFrame = next && drawFrame(next.row.fewest, { role: "img", "aria-label": next.row.fewest });
  return [
    ui.figures([
      now !== null && ["True reading, proved", now.strict],
      now !== null && now.fewest !== now.strict && ["Presumed", now.fewest],
      nextFrame !== null && ["Next frame, presumed", h("div", { class: "glass small" }, nextFrame)],
    ]),
    starts.length > 0 &&
      h("p", { class: "hint" }, `Possible starts: ${starts.slice(0, STARTS_SHOWN).join(", ")}${more}.`),
  ];
}

/**
 * @param {Diagnosis} diagnosis
 * @param {(repair: Repair) => (() => unknown) | null} fixer how to apply a repair, if the page can
 * @returns {import("../../lib/dom.js").Child}
 */
export function findings(diagnosis, fixer) {
  const { outcome, summary, assumptions, causes, repairs, checks, extras } = diagnosis;
  /** @type {(title: string, items: import("../../lib/dom.js").Child[], kind?: "ol") => HTMLElement | false} */
  const listCard = (title, items, kind) => items.length > 0 && ui.card(title, ui.sentences(items, kind));
  const repairItems = repairs.map((repair) => {
    const apply = fixer(repair);
    return [repair.sentence, " ", apply && ui.button("Apply", apply, { class: "link" })];
  });
  const isExplained = outcome !== "contradiction";
  const save = () => download("diagnosis.svg", new Blob([extras.svg], { type: "image/svg+xml" }));
  return [
    ui.card(
      "Diagnosis",
      !isExplained && ui.row(ui.badge("bad", "No stuck segments explain this log")),
      outcome === "unfinished" && ui.row(ui.badge("doubt", "Unfinished: causes and repairs may be missing")),
      h("p", { role: "status" }, quoting(summary)),
      ui.sentences(diagnosis.notes ?? []),
      extras.clashes.length > 0 && h("h3", {}, "These cannot all be true"),
      ui.sentences(extras.clashes),
      isExplained && drawing(diagnosis),
      isExplained && truth(diagnosis),
      h("details", {}, h("summary", {}, "What was assumed"), ui.sentences(assumptions)),
      isExplained && ui.row(ui.button("Save as SVG", save)),
    ),
    listCard("Smallest repairs", repairItems, "ol"),
    listCard(
      "Likely causes, not proved",
      causes.map((cause) => cause.sentence),
      "ol",
    ),
    listCard(
      "When to look next",
      checks.map((check) => check.sentence),
    ),
  ];
}

/**
 * @param {string} title
 * @param {string} reason
 * @returns {HTMLElement}
 */
export function nothingRead(title, reason) {
  return ui.card(title, ui.row(ui.badge("bad", "Nothing read")), h("p", {}, quoting(`Why: ${reason}.`)));
}
