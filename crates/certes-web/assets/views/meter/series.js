// Readings over time: the latest, a chart, and CSV.

import { h, svg } from "../../lib/dom.js";
import { download } from "../../lib/files.js";
import * as ui from "../../lib/widgets.js";

/** @typedef {{outcome?: string, time: number, text: string | null, reason: string | null}} Sample */

/**
 * A line that breaks wherever a sample is unsure or is no number.
 * @param {Sample[]} samples
 * @returns {HTMLElement | false}
 */
function chart(samples) {
  const values = samples.map(({ text }) => Number(text ?? NaN));
  const known = values.filter(Number.isFinite).sort((a, b) => a - b);
  if (known.length === 0) return false;
  const [low, high, end] = [known[0], known[known.length - 1], samples[samples.length - 1].time];
  const steps = values.map((value, at) => {
    if (!Number.isFinite(value)) return "";
    const point = `${(100 * samples[at].time) / (end || 1)},${high > low ? (100 * (high - value)) / (high - low) : 50}`;
    return Number.isFinite(values[at - 1]) ? `L${point}` : `M${point}h0`;
  });
  const label = `The readings, from ${low} to ${high}, over ${end} seconds`;
  const attributes = {
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": label,
  };
  return h(
    "div",
    { class: "chart" },
    h("div", { class: "values" }, h("span", {}, high), high > low && h("span", {}, low)),
    svg("svg", attributes, svg("path", { d: steps.join("") })),
    h("div", { class: "times" }, h("span", {}, "0 s"), h("span", {}, `${Number(end.toFixed(2))} s`)),
  );
}

/**
 * @param {Sample[]} given
 * @returns {HTMLElement}
 */
export function seriesCard(given) {
  const samples = given.filter(({ outcome }) => outcome !== "unfinished");
  const read = samples.filter(({ text }) => text !== null);
  const last = samples.at(-1);
  const save = () => {
    const rows = samples.map(({ time, text }, frame) => `${frame},${time},${text ?? ""}\n`);
    download("readings.csv", new Blob(["frame,time,text\n", ...rows], { type: "text/csv" }));
  };
  return ui.card(
    "Readings",
    samples.length < given.length && ui.row(ui.badge("doubt", "Stopped before the end")),
    ui.figures([
      ["Latest", h("code", {}, last?.text ?? "unsure")],
      ["Samples read", `${read.length} of ${samples.length}`],
    ]),
    last?.reason && h("p", {}, `Why: ${last.reason}.`),
    chart(samples),
    ui.row(ui.button("Download CSV", save)),
    h("p", { class: "hint" }, "An unsure sample is left empty. A reading is evidence, not a proof."),
  );
}
