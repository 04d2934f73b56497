// Makes a sheet of labels to print.

import { fill, h } from "../../lib/dom.js";
import { blobOf, download, filePicker, upload } from "../../lib/files.js";
import { Job } from "../../lib/job.js";
import { routeOptions } from "../../lib/options.js";
import { Store } from "../../lib/store.js";
import * as ui from "../../lib/widgets.js";

const OPTIONS = ["column", "header", "paper", "grid", "margin_mm", "module_mm", "height_mm", "dpi"];

/**
 * @param {[string, string][]} kinds
 * @returns {Promise<HTMLElement>}
 */
export async function sheetMaker(kinds) {
  const start = { text: "SHELF-001\nSHELF-002\nSHELF-003\n", symbology: "code128", options: {} };
  const store = new Store("barcode-sheet", start);
  const hint = "One to a line, or a table with a column of them.";
  const list = ui.textArea("Labels", { value: store.state.text, rows: 4, hint }, (text) => make({ text }));
  const symbology = ui.menu("Symbology", { value: store.state.symbology, choices: kinds }, (symbology) =>
    make({ symbology }),
  );
  const options = await routeOptions(
    "barcode/encode",
    (field) => OPTIONS.includes(field),
    (options) => make({ options }),
  );
  const [job, opening] = [new Job({ ...options.slots, batch: list, symbology }), new Job()];
  const result = h("div", { class: "stack" });
  let newest = 0;

  /** @param {Partial<typeof start>} changes */
  async function make(changes) {
    store.set(changes);
    const { text, symbology } = store.state;
    ui.put(list.control, text);
    options.show(store.state.options);
    const turn = ++newest;
    const batch = await upload("", new Blob([text]));
    if (turn !== newest) return;
    const request = { ...store.state.options, batch, symbology, extras: true };
    const sheet = await job.run("barcode/encode", request, { into: result });
    if (!sheet) return;
    const save = () => download("labels.pdf", blobOf(sheet.extras.pdf, "application/pdf"));
    const size = `${ui.plural(sheet.labels.length, "label")} on ${ui.plural(sheet.pages, "page")}`;
    fill(
      result,
      ui.sentences(sheet.notes),
      ui.row(ui.button("Download PDF", save), h("span", { class: "hint" }, size)),
    );
  }

  const picker = filePicker({ label: "Drop, paste or choose a list", area: null }, async ([file]) => {
    const decoded = await opening.run("page/text", { file });
    if (decoded) make({ text: decoded.text });
  });
  job.element.addEventListener("retry", () => make({}));
  make({});
  const layout = h("details", {}, h("summary", {}, "Column, paper and sizes"), options.element);
  return ui.card(
    "Make a sheet of labels",
    list.element,
    picker,
    opening.element,
    symbology.element,
    layout,
    job.element,
    result,
  );
}
