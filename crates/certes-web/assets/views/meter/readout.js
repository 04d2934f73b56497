// What one photograph reads, with its rows outlined.

import { fill, h } from "../../lib/dom.js";
import { outlined } from "../../lib/outlined.js";
import * as ui from "../../lib/widgets.js";
import { quoting } from "../../lib/wording.js";

/** @typedef {{row: number, corners: [number, number][], text?: string, reason?: string}} Row */

/**
 * @param {{text: string | null, reason: string | null, rows: Row[], unsure_rows: Row[]}} readout
 * @param {string} name
 * @param {Blob} photograph
 * @returns {HTMLElement}
 */
export function readoutCard({ text, reason, rows, unsure_rows }, name, photograph) {
  const all = [...rows, ...unsure_rows].sort((a, b) => a.row - b.row);
  const outlines = all.map(({ row, corners, text }) => ({
    corners,
    mark: String(row),
    isRead: text !== undefined,
  }));
  const image = h("img", { alt: `The photograph: ${name}`, src: URL.createObjectURL(photograph) });
  const picture = h("div", { class: "stack" });
  image.onload = () => {
    URL.revokeObjectURL(image.src);
    fill(picture, outlined(image, { width: image.naturalWidth, height: image.naturalHeight }, outlines));
  };
  const listed = all.map((it) => [
    it.row,
    it.text === undefined ? `not read: ${it.reason}` : h("code", {}, it.text),
  ]);
  return ui.card(
    "Reading",
    h(
      "div",
      { class: "stack", role: "status" },
      text === null
        ? [ui.row(ui.badge("bad", "Nothing read")), h("p", {}, quoting(`Why: ${reason}.`))]
        : ui.figures([["It shows", h("code", {}, text)]]),
    ),
    picture,
    all.length > 1 && ui.table("Every row", ["Row", "Reading"], listed),
    h("p", { class: "hint" }, `From ${name}. A reading is evidence, not a proof.`),
  );
}
