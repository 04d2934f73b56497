// The screenshot that a position was read from, and its cells in doubt, to be put right.

import { fill, h } from "../../lib/dom.js";
import { blobOf, showBlob } from "../../lib/files.js";
import * as ui from "../../lib/widgets.js";
import { cellName } from "./position.js";
import { BRUSHES } from "./tools.js";

/** @typedef {import("./position.js").Cell} Cell */
/** @typedef {import("../../lib/files.js").Upload} Upload */
/** @typedef {{screenshots: Upload[], doubtful: Cell[], remarks: string[]}} Read */

/** @type {Read} */
export const NO_SCREENSHOT = { screenshots: [], doubtful: [], remarks: [] };
const MAX_MENUS = 12;

/**
 * @param {(cell: Cell, symbol: string) => unknown} correct
 * @returns {{element: HTMLElement, show: (read: Read) => void}}
 */
export function screenshotCard(correct) {
  const [image, doubts] = [h("img", { class: "screenshot" }), h("div", { class: "stack" })];
  const element = ui.card("Screenshot", doubts, image);
  /** @type {Upload | undefined} */
  let shown;
  return {
    element,
    show({ screenshots: [file], doubtful, remarks }) {
      element.hidden = !file;
      if (!file) return;
      if (file !== shown) showBlob(image, blobOf(file.base64));
      shown = file;
      image.alt = `The screenshot: ${file.name}`;
      const menus = doubtful.slice(0, MAX_MENUS).map((cell) => {
        const choices = /** @type {[string, string][]} */ ([["", "in doubt"], ...BRUSHES]);
        return ui.menu(`Cell ${cellName(cell)}`, { value: "", choices }, (symbol) => correct(cell, symbol))
          .element;
      });
      const count = `${ui.plural(doubtful.length, "cell")} in doubt`;
      fill(
        doubts,
        ui.row(doubtful.length > 0 ? ui.badge("doubt", count) : ui.badge("good", "No cell in doubt")),
        doubtful.length > 0 &&
          h("p", {}, "They count as hidden, so no proof rests on them. Say what they show:"),
        ui.row(menus),
        ui.sentences(remarks),
      );
    },
  };
}
