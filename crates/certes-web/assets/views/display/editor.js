// Draws the frames of a log, and edits them by clicking segments. The text stays the one truth.

import { fill, h } from "../../lib/dom.js";
import { roving } from "../../lib/roving.js";
import * as ui from "../../lib/widgets.js";
import { withCopies, withSegment } from "./rows.js";
import { drawFrame } from "./segments.js";

/** @typedef {import("./rows.js").Frame} Frame */
/** @typedef {{frame: number, segment: number}} Clash */

/** Thumbnails shown on either side of the chosen frame. */
const REACH = 10;

/** @type {Record<string, string>} */
const NEXT_SIGHT = { 1: "0", 0: "?", "?": "1" };

/**
 * @param {(text: string, frame: number) => unknown} change told of a new text, or only of another frame
 * @returns {{element: HTMLElement, show: (text: string, frames: Frame[], frame: number, clashes: Clash[]) => void}}
 */
export function frameEditor(change) {
  const strip = h("div", { class: "strip", role: "group", "aria-label": "Frames" });
  const glass = h("div", { class: "glass" });
  const actions = ui.row();
  const hint = h("p", { class: "hint" });
  roving(glass, ".segment");
  roving(strip, "button");
  glass.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.target?.dispatchEvent(new MouseEvent("click"));
  });

  /** @type {ReturnType<typeof frameEditor>["show"]} */
  function show(text, frames, wanted, clashes) {
    for (const part of [glass, strip, actions]) part.hidden = frames.length === 0;
    hint.textContent = frames.length
      ? "Click a segment to make it dark, unseen or lit. Frames count from 0."
      : "Only a short log of bit rows can be edited by clicking.";
    if (frames.length === 0) return;
    const chosen = Math.min(wanted, frames.length - 1);
    /** @type {(frame: number, segment: number) => import("./segments.js").Look} */
    const marked = (frame, segment) =>
      clashes.some((clash) => clash.frame === frame && clash.segment === segment)
        ? { kind: "clash", letter: "!" }
        : { kind: "" };
    /** @type {(segment: number) => string} */
    const clicked = (segment) => withSegment(text, frames[chosen], segment, (bit) => NEXT_SIGHT[bit]);

    const large = drawFrame(
      frames[chosen].row,
      { role: "group", "aria-label": `Frame ${chosen}` },
      (segment, name, sight) => ({
        ...marked(chosen, segment),
        attributes: {
          role: "button",
          tabindex: segment === 0 ? 0 : -1,
          "data-key": `segment ${segment}`,
          "aria-label": `${name}: ${sight}${marked(chosen, segment).kind && ", clashes"}`,
          onclick: () => change(clicked(segment), chosen),
        },
      }),
    );
    fill(glass, large);

    const first = Math.max(0, Math.min(chosen - REACH, frames.length - 2 * REACH - 1));
    const thumbnails = frames.slice(first, first + 2 * REACH + 1).map(({ row }, offset) => {
      const index = first + offset;
      const picture = drawFrame(row, { "aria-hidden": true }, (segment) => marked(index, segment));
      const label = `${index}${clashes.some(({ frame }) => frame === index) ? " !" : ""}`;
      return ui.button([picture, label], () => change(text, index), {
        "aria-label": `Frame ${label}`,
        "aria-pressed": index === chosen,
        tabindex: index === chosen ? 0 : -1,
        "data-key": `frame ${index}`,
      });
    });
    fill(strip, thumbnails);
    fill(
      actions,
      ui.button("Add frame", () => change(withCopies(text, frames, chosen, 2), chosen + 1)),
      ui.button("Remove frame", () => change(withCopies(text, frames, chosen, 0), chosen), {
        disabled: frames.length === 1,
      }),
    );
  }
  return { element: h("div", { class: "stack" }, glass, strip, actions, hint), show };
}
