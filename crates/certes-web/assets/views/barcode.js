// The Barcode view: a picture with its symbols outlined, the evidence for each, and a label maker.

import { fill, h } from "../lib/dom.js";
import { blobOf, example, filePicker, showBlob, upload } from "../lib/files.js";
import { Job } from "../lib/job.js";
import { keepFiles, keptFiles, Store } from "../lib/store.js";
import * as ui from "../lib/widgets.js";
import { barcodeMaker, CHECKS, SYMBOLOGIES } from "./barcode/maker.js";
import { outlined, tracePlot } from "./barcode/plots.js";

/** @typedef {import("../lib/files.js").Upload} Upload */
/** @typedef {{corners: [number, number][], trace?: import("./barcode/plots.js").Trace}} Found */
/** @typedef {{symbology: string, encoded: string}} Guess */
/** @typedef {Found & Guess & {text: string, check_characters: number, checks_guessed: boolean}} Read */
/** @typedef {Found & {reason: string, guesses: Guess[]}} Candidate */

/**
 * @typedef {object} Reading
 * @property {string} outcome
 * @property {Read[]} symbols
 * @property {Candidate[]} candidates
 * @property {string | null} reason
 * @property {{png?: string, width: number, height: number}} extras
 */

const NAMES = Object.fromEntries(SYMBOLOGIES);

/** @param {HTMLElement} root */
export async function barcodeView(root) {
  const store = new Store("barcode", { symbology: "", checks: "auto" });
  const sample = await upload("a simulated photograph", await example("labels.jpg"));
  let [file = sample] = await keptFiles("barcode");

  const fileError = ui.errorSlot();
  const kinds = ui.menu(
    "Accept",
    { value: store.state.symbology, choices: [["", "any kind"], ...SYMBOLOGIES] },
    (symbology) => read({ symbology }),
  );
  const checks = ui.menu("Check characters", { value: store.state.checks, choices: CHECKS }, (checks) =>
    read({ checks }),
  );
  const job = new Job({ file: fileError, symbologies: kinds, checks });
  const image = h("img");
  const results = h("div", { class: "stack" });

  /** @param {Upload} chosen */
  function use(chosen) {
    file = chosen;
    keepFiles("barcode", [file]);
    read({});
  }

  /** @param {Upload} label which the filters for other pictures must not hide */
  function readBack(label) {
    store.set({ symbology: (kinds.control.value = ""), checks: (checks.control.value = "auto") });
    use(label);
  }

  /** @param {Partial<typeof store.state>} changes */
  async function read(changes) {
    store.set(changes);
    const { symbology, checks } = store.state;
    const request = { file, checks, symbologies: symbology ? [symbology] : null, extras: true };
    /** @type {Reading | null} */
    const reading = await job.run("barcode/read", request, { stage: "Reading", into: results });
    if (!reading) return;
    image.alt = `The picture as the reader sees it: ${file.name}`;
    fill(
      results,
      pictureCard(reading, image, file.name),
      reading.symbols.map(symbolCard),
      reading.candidates.map(candidateCard),
    );
  }

  const picker = filePicker({ label: "Drop, paste or choose a picture", area: root }, ([chosen]) =>
    use(chosen),
  );
  const options = ui.row(
    kinds.element,
    checks.element,
    ui.button("Example", () => use(sample)),
  );
  fill(
    root,
    ui.heading("Barcode", "EAN, UPC, Code 128 and other linear kinds, read through blur or not at all."),
    ui.columns(
      [ui.card("Read a picture", picker, fileError.element, options), ui.secondary(barcodeMaker(readBack))],
      [job.element, results],
    ),
  );
  read({});
}

/**
 * @param {number} index
 * @returns {string}
 */
function candidateMark(index) {
  return String.fromCharCode("A".charCodeAt(0) + (index % 26));
}

/**
 * @param {Reading} reading
 * @param {HTMLImageElement} image
 * @param {string} name
 * @returns {HTMLElement}
 */
function pictureCard({ outcome, symbols, candidates, reason, extras }, image, name) {
  const outlines = [
    ...candidates.map(({ corners }, index) => ({ corners, mark: candidateMark(index), isRead: false })),
    ...symbols.map(({ corners }, index) => ({ corners, mark: String(index + 1), isRead: true })),
  ];
  if (extras.png) showBlob(image, blobOf(extras.png, "image/png"));
  const verdict = ui.row(
    symbols.length > 0
      ? ui.badge("good", `${ui.plural(symbols.length, "symbol")} read`)
      : ui.badge("bad", "Nothing read"),
    outcome === "unfinished" && ui.badge("doubt", "Unfinished: there may be more"),
    h("span", { class: "hint" }, name),
  );
  return ui.card(
    "Picture",
    h("div", { role: "status" }, verdict),
    reason && h("p", {}, `Why: ${reason}.`),
    extras.png && outlined(image, extras, outlines),
  );
}

/**
 * @param {Read} symbol
 * @param {number} index
 * @returns {HTMLElement}
 */
function symbolCard({ symbology, text, encoded, check_characters, checks_guessed, trace }, index) {
  return ui.card(
    `${index + 1}. ${NAMES[symbology]}`,
    ui.figures([
      ["Text", h("code", {}, text)],
      ["Full sequence", h("code", {}, encoded)],
      ["Check characters", [check_characters, " ", checks_guessed && ui.badge("doubt", "guessed")]],
    ]),
    trace && tracePlot(trace),
  );
}

/**
 * @param {Candidate} candidate
 * @param {number} index
 * @returns {HTMLElement}
 */
function candidateCard({ reason, guesses, trace }, index) {
  const closest = guesses.map(({ symbology, encoded }) => `${NAMES[symbology]} ${encoded}`);
  return ui.card(
    `${candidateMark(index)}. Not read`,
    h("p", {}, `Why: ${reason}.`),
    closest.length > 0 && h("p", { class: "hint" }, `Closest, and perhaps wrong: ${closest.join("; ")}.`),
    trace && tracePlot(trace),
  );
}
