// Edits a log of bit rows by clicking segments. The text stays the one truth: stamps and comments survive.

import { h, refill } from "../../lib/dom.js";
import { roving } from "../../lib/roving.js";
import * as ui from "../../lib/widgets.js";
import { drawFrame } from "./segments.js";

/** @typedef {{line: number, at: number, row: string}} Frame */

const BIT_ROW = /^(\s*(?:[^#=\s][^=]*?\s)??)([01?]{7,8}(?:\s+(?:[01?]{7,8}|[01?]{2}))*)\s*(?:[#=].*)?$/;
const COUNT = /^\s*\d{1,6}\s*$/;
/** Thumbnails shown on either side of the chosen frame. */
const REACH = 10;

/** @type {Record<string, string>} */
const NEXT_SIGHT = { 1: "0", 0: "?", "?": "1" };

/**
 * @param {string[]} lines
 * @returns {Frame[]}
 */
function framesOf(lines) {
  return lines.flatMap((text, line) => {
    const match = text.length < 1000 && BIT_ROW.exec(text);
    return match ? [{ line, at: match[1].length, row: match[2] }] : [];
  });
}

/**
 * Replaces one frame's line, and keeps the count on the first line true.
 * @param {string} text
 * @param {number} index
 * @param {(line: string, frame: Frame) => string[]} rewrite
 * @returns {string}
 */
function withFrame(text, index, rewrite) {
  const lines = text.split("\n");
  const frame = framesOf(lines)[index];
  if (!frame) return text;
  lines.splice(frame.line, 1, ...rewrite(lines[frame.line], frame));
  if (COUNT.test(lines[0] ?? "")) lines[0] = String(framesOf(lines).length);
  return lines.join("\n");
}

/**
 * @param {string} text
 * @param {number} index the frame
 * @param {number} segment
 * @param {(bit: string) => string} change
 * @returns {string}
 */
export function withSegment(text, index, segment, change) {
  return withFrame(text, index, (line, { at }) => {
    let seen = 0;
    return [
      line.slice(0, at) +
        line.slice(at).replaceAll(/[01?]/g, (bit) => (seen++ === segment ? change(bit) : bit)),
    ];
  });
}

/**
 * @param {string} text
 * @returns {boolean}
 */
export function isEditable(text) {
  return text.split("\n").some((line) => framesOf([line]).length > 0);
}

/**
 * @param {(text: string, frame: number) => unknown} change told of a new text, or only of another frame
 * @returns {{element: HTMLElement, show: (text: string, frame: number, clashes: {frame: number, segment: number}[]) => void}}
 */
export function frameEditor(change) {
  const element = h("div", { class: "stack" });
  const strip = h("div", { class: "strip", role: "group", "aria-label": "Frames" });
  const glass = h("div", { class: "glass" });
  const actions = ui.row();
  const hint = h("p", { class: "hint" });
  element.append(glass, strip, actions, hint);
  roving(glass, ".segment");
  roving(strip, "button");
  glass.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.target?.dispatchEvent(new MouseEvent("click"));
  });

  /** @type {ReturnType<typeof frameEditor>["show"]} */
  function show(text, wanted, clashes) {
    const frames = framesOf(text.split("\n"));
    for (const part of [glass, strip, actions]) part.hidden = frames.length === 0;
    hint.textContent = frames.length
      ? "Click a segment to make it dark, unseen or lit. Frames count from 0."
      : "Only a log of bit rows can be edited by clicking.";
    if (frames.length === 0) return;
    const chosen = Math.min(wanted, frames.length - 1);
    /** @type {(frame: number, segment: number) => import("./segments.js").Look} */
    const marked = (frame, segment) =>
      clashes.some((clash) => clash.frame === frame && clash.segment === segment)
        ? { kind: "clash", letter: "!" }
        : { kind: "" };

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
          onclick: () =>
            change(
              withSegment(text, chosen, segment, (bit) => NEXT_SIGHT[bit]),
              chosen,
            ),
        },
      }),
    );
    refill(glass, large);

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
    refill(strip, thumbnails);
    refill(
      actions,
      ui.button(
        "Add frame",
        () =>
          change(
            withFrame(text, chosen, (line) => [line, line]),
            chosen + 1,
          ),
        { "data-key": "add" },
      ),
      ui.button(
        "Remove frame",
        () =>
          change(
            withFrame(text, chosen, () => []),
            chosen,
          ),
        {
          disabled: frames.length === 1,
          "data-key": "remove",
        },
      ),
    );
  }
  return { element, show };
}
