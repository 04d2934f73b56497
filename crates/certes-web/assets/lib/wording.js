// The library's sentences on the page. They quote names between backticks, and speak of flags.

import { h } from "./dom.js";

const FLAG = /^--([a-z][a-z-]*)(.*)$/;

/** @type {Map<string, {label: string, control: HTMLElement, reveal?: () => unknown}[]>} */
const controls = new Map();

/**
 * Says that `control` does on the page what the flag does in the program.
 * @param {string} flag without its dashes
 * @param {string} label
 * @param {HTMLElement} control
 * @param {() => unknown} [reveal] shows the control, if it may be hidden
 */
export function standsFor(flag, label, control, reveal) {
  controls.set(flag, [...(controls.get(flag) ?? []), { label, control, reveal }]);
}

/**
 * @param {string} text
 * @returns {HTMLElement | undefined} if `text` is a flag that has a control, a link to the control
 */
function pointer(text) {
  const [, flag, value] = FLAG.exec(text) ?? [];
  // Views may each have a control for one flag.
  const all = controls.get(flag);
  const found = all?.findLast(({ control }) => control.isConnected) ?? all?.at(-1);
  if (!found) return undefined;
  const go = () => {
    found.reveal?.();
    found.control.closest("details")?.setAttribute("open", "");
    found.control.focus();
  };
  return h("button", { type: "button", class: "link", onclick: go }, found.label, value && `:${value}`);
}

/**
 * @param {string} sentence
 * @returns {(string | HTMLElement)[]}
 */
export function quoting(sentence) {
  return sentence.split(/`([^`]+)`/).flatMap((part, index) => {
    if (index % 2) return pointer(part) ?? h("q", {}, part);
    return part.split(/(--[a-z][a-z-]*)/).map((piece) => pointer(piece) ?? piece);
  });
}
