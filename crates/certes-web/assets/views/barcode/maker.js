// Makes a barcode to download.

import { fill, h } from "../../lib/dom.js";
import { blobOf, download, showBlob } from "../../lib/files.js";
import { Job } from "../../lib/job.js";
import { Store } from "../../lib/store.js";
import * as ui from "../../lib/widgets.js";

/** @type {[string, string][]} */
export const SYMBOLOGIES = [
  ["code11", "Code 11"],
  ["msi", "MSI"],
  ["code39", "Code 39"],
  ["codabar", "Codabar"],
  ["itf", "ITF"],
  ["ean13", "EAN-13"],
  ["ean8", "EAN-8"],
  ["upca", "UPC-A"],
  ["upce", "UPC-E"],
  ["isbn", "ISBN"],
  ["code128", "Code 128"],
  ["gs1128", "GS1-128"],
  ["code93", "Code 93"],
  ["industrial25", "Industrial 2 of 5"],
  ["iata25", "IATA 2 of 5"],
  ["matrix25", "Matrix 2 of 5"],
  ["plessey", "Plessey"],
  ["code32", "Code 32"],
];

/** @type {[string, string][]} */
export const CHECKS = [
  ["auto", "automatic"],
  ["0", "none"],
  ["1", "one"],
  ["2", "two"],
];

/**
 * @param {(file: import("../../lib/files.js").Upload) => unknown} read gives the label to the reader
 * @returns {HTMLElement}
 */
export function barcodeMaker(read) {
  const store = new Store("barcode-maker", { text: "2026-1225", symbology: "code11", checks: "auto" });
  const text = ui.textBox("Text", { value: store.state.text }, (text) => make({ text }));
  const symbology = ui.menu("Kind", { value: store.state.symbology, choices: SYMBOLOGIES }, (symbology) =>
    make({ symbology }),
  );
  const checks = ui.menu("Checks to add", { value: store.state.checks, choices: CHECKS }, (checks) =>
    make({ checks }),
  );
  const job = new Job({ text, symbology, checks });
  const image = h("img", { class: "label" });
  const result = h("div", { class: "stack" });

  /** @param {Partial<typeof store.state>} changes */
  async function make(changes) {
    store.set(changes);
    const label = await job.run("barcode/encode", { ...store.state, extras: true }, { into: result });
    if (!label) return;
    const drawing = new Blob([label.extras.svg], { type: "image/svg+xml" });
    showBlob(image, drawing);
    image.alt = `A barcode of ${label.encoded}`;
    const actions = ui.row(
      ui.button("Download SVG", () => download("barcode.svg", drawing)),
      ui.button("Download PNG", () => download("barcode.png", blobOf(label.extras.png, "image/png"))),
      ui.button("Read it back", () => read({ name: "barcode.png", base64: label.extras.png })),
    );
    fill(result, image, actions);
  }

  make({});
  return ui.card(
    "Make a barcode",
    text.element,
    ui.row(symbology.element, checks.element),
    job.element,
    result,
  );
}
