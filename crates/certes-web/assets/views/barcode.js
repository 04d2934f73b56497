// The Barcode view: pictures with their symbols outlined, the evidence for each, and the makers of labels.

import { Camera } from "../lib/camera.js";
import { fill, h } from "../lib/dom.js";
import { blobOf, example, filePicker, showBlob, upload } from "../lib/files.js";
import { history } from "../lib/history.js";
import { Job } from "../lib/job.js";
import { outlined } from "../lib/outlined.js";
import { Store } from "../lib/store.js";
import * as ui from "../lib/widgets.js";
import { quoting, standsFor } from "../lib/wording.js";
import { CHECKS, kindName, kinds } from "./barcode/kinds.js";
import { barcodeMaker } from "./barcode/maker.js";
import { tracePlot } from "./barcode/plots.js";
import { sheetMaker } from "./barcode/sheet.js";

/** @typedef {import("../lib/files.js").Upload} Upload */
/** @typedef {{corners: [number, number][], page: number, trace?: import("./barcode/plots.js").Trace}} Found */
/** @typedef {{symbology: string, encoded: string}} Guess */
/** @typedef {Found & Guess & {text: string, check_characters: number, checks_guessed: boolean}} Read */
/** @typedef {Found & {reason: string, guesses: Guess[]}} Candidate */

/**
 * @typedef {object} Reading
 * @property {string} outcome
 * @property {Read[]} symbols
 * @property {Candidate[]} candidates
 * @property {string | null} reason
 * @property {boolean} gave_up
 * @property {number} pages
 * @property {{pages: {page: number, png: string, width: number, height: number}[]}} extras
 */

/** The next frame is likelier to be read than this one is with more time. */
const FRAME_SECONDS = 0.2;

/** @param {HTMLElement} root */
export async function barcodeView(root) {
  const start = { symbology: "", checks: "auto", files: /** @type {Upload[]} */ ([]) };
  const store = await new Store("barcode", start).withFiles({ files: "barcode" });
  const sample = await upload("a simulated photograph", await example("labels.jpg"));
  const known = await kinds();

  const accept = ui.menu("Accept", { value: "", choices: [["", "any kind"], ...known] }, (symbology) =>
    store.edit({ symbology }),
  );
  const checks = ui.menu("Check characters", { value: "", choices: CHECKS }, (checks) =>
    store.edit({ checks }),
  );
  standsFor("symbology", "Accept", accept.control);
  standsFor("checks", "Check characters", checks.control);
  const job = new Job({ symbologies: accept, checks });
  const scanning = new Job();
  const results = h("div", { class: "stack" });

  /** @returns {object} the fields that say what to accept */
  function accepted() {
    const { checks, symbology } = store.state;
    return { checks, symbologies: symbology ? [symbology] : null };
  }

  /** The first frame that holds a symbol becomes the picture. */
  const camera = new Camera({
    async frame(file, isOn) {
      const reading = await scanning.run("barcode/read", { file, ...accepted() }, { seconds: FRAME_SECONDS });
      if (!isOn() || reading?.symbols.length === 0) return;
      camera.stop();
      if (reading) store.edit({ files: [file] });
    },
  });

  /** Reads the pictures in turn. One that is refused says so in its place, and the rest go on. */
  async function refresh() {
    const { state } = store;
    ui.put(accept.control, state.symbology);
    ui.put(checks.control, state.checks);
    for (const image of results.querySelectorAll("img")) URL.revokeObjectURL(image.src);
    fill(results);
    for (const file of state.files.length > 0 ? state.files : [sample]) {
      const cards = h("div", { class: "stack" });
      results.append(cards);
      /** @type {Reading | null} */
      const reading = await job.run(
        "barcode/read",
        { file, ...accepted(), extras: true },
        { stage: "Reading", into: cards },
      );
      if (store.state !== state) return;
      if (reading) {
        const { symbols, candidates } = reading;
        fill(
          cards,
          pictureCard(reading, file.name),
          symbols.map((symbol, index) => symbolCard(symbol, index, reading.pages)),
          candidates.map(candidateCard),
        );
      } else if (job.refusal?.field === "file") {
        results.append(
          h("p", { class: "error", role: "alert" }, quoting(`${file.name}: ${job.refusal.error}`)),
        );
        job.cancel();
      } else return;
    }
  }

  const picker = filePicker(
    { label: "Drop, paste or choose pictures or documents", area: root, multiple: true },
    (files) => store.edit({ files }),
  );
  const options = ui.row(accept.element, checks.element);
  const actions = ui.row(
    camera.button,
    history(root, store, refresh),
    ui.button("Example", () => store.edit(start)),
  );
  const maker = barcodeMaker(known, (label, made) => store.edit({ files: [label], ...made }));
  fill(
    root,
    ui.heading("Barcode", "EAN, UPC, Code 128 and other linear kinds, read through blur or not at all."),
    ui.columns(
      [
        ui.card("Read pictures", camera.element, scanning.element, picker, options, actions),
        ui.secondary(maker),
        ui.secondary(await sheetMaker(known)),
      ],
      [job.element, results],
    ),
  );
  store.onchange();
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
 * @param {string} name
 * @returns {HTMLElement}
 */
function pictureCard({ outcome, gave_up, symbols, candidates, reason, pages, extras }, name) {
  const outlines = [
    ...candidates.map((it, index) => ({ ...it, mark: candidateMark(index), isRead: false })),
    ...symbols.map((it, index) => ({ ...it, mark: String(index + 1), isRead: true })),
  ];
  const pictures = extras.pages.map((shown) => {
    const image = h("img", { alt: `The picture as the reader sees it: ${name}` });
    showBlob(image, blobOf(shown.png, "image/png"));
    const picture = outlined(
      image,
      shown,
      outlines.filter(({ page }) => page === shown.page),
    );
    return [pages > 1 && h("h3", {}, `Page ${shown.page} of ${pages}`), picture];
  });
  const verdict = ui.row(
    symbols.length > 0
      ? ui.badge("good", `${ui.plural(symbols.length, "symbol")} read`)
      : ui.badge("bad", "Nothing read"),
    (outcome === "unfinished" || gave_up) && ui.badge("doubt", "Unfinished: there may be more"),
    h("span", { class: "hint" }, name),
  );
  return ui.card(
    "Picture",
    h("div", { role: "status" }, verdict),
    reason && h("p", {}, quoting(`Why: ${reason}.`)),
    pictures,
  );
}

/**
 * @param {Read} symbol
 * @param {number} index
 * @param {number} pages
 * @returns {HTMLElement}
 */
function symbolCard(
  { symbology, text, encoded, check_characters, checks_guessed, page, trace },
  index,
  pages,
) {
  return ui.card(
    `${index + 1}. ${kindName(symbology)}${pages > 1 ? `, on page ${page}` : ""}`,
    ui.figures([
      ["Text", h("code", {}, text)],
      ["Full sequence", h("code", {}, encoded)],
      ["Check characters", [check_characters, " ", checks_guessed && ui.badge("doubt", "guessed")]],
    ]),
    ui.row(ui.button("Copy", () => navigator.clipboard.writeText(text), { "aria-label": `Copy ${text}` })),
    trace && tracePlot(trace),
  );
}

/**
 * @param {Candidate} candidate
 * @param {number} index
 * @returns {HTMLElement}
 */
function candidateCard({ reason, guesses, trace }, index) {
  const closest = guesses.map(({ symbology, encoded }) => `${kindName(symbology)} ${encoded}`);
  return ui.card(
    `${candidateMark(index)}. Not read`,
    h("p", {}, quoting(`Why: ${reason}.`)),
    closest.length > 0 && h("p", { class: "hint" }, `Closest, and perhaps wrong: ${closest.join("; ")}.`),
    trace && tracePlot(trace),
  );
}
