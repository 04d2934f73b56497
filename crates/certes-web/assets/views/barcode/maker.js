// Makes a barcode to download.

import { fill, h } from "../../lib/dom.js";
import { blobOf, download, showBlob } from "../../lib/files.js";
import { Job } from "../../lib/job.js";
import { Store } from "../../lib/store.js";
import * as ui from "../../lib/widgets.js";
import { CHECKS } from "./kinds.js";

/**
 * @param {[string, string][]} kinds
 * @param {(file: import("../../lib/files.js").Upload, made: {symbology: string, checks: string}) => unknown} read
 *   gives the reader the label, and what it was made with
 * @returns {HTMLElement}
 */
export function barcodeMaker(kinds, read) {
  const store = new Store("barcode-maker", { text: "2026-1225", symbology: "code11", checks: "auto" });
  const text = ui.textBox("Text", { value: store.state.text }, (text) => make({ text }));
  const symbology = ui.menu("Kind", { value: store.state.symbology, choices: kinds }, (symbology) =>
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
    const { symbology, checks } = store.state;
    // Left to the reader, the number of checks that `auto` added would be a guess.
    const made = { symbology, checks: checks === "auto" ? String(label.check_characters) : checks };
    const actions = ui.row(
      ui.button("Download SVG", () => download("barcode.svg", drawing)),
      ui.button("Download PNG", () => download("barcode.png", blobOf(label.extras.png, "image/png"))),
      ui.button("Read it back", () => read({ name: "barcode.png", base64: label.extras.png }, made)),
    );
    fill(result, image, actions);
  }

  job.element.addEventListener("retry", () => make({}));
  make({});
  return ui.card(
    "Make a barcode",
    text.element,
    ui.row(symbology.element, checks.element),
    job.element,
    result,
  );
}
