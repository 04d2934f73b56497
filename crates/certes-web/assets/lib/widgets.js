// The controls and labels that every view is made of.

import { fill, freshId, h, set } from "./dom.js";
import { quoting } from "./wording.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * A labelled control with a place for its error.
 * @template {HTMLElement} C
 * @typedef {{element: HTMLElement, control: C, show: (message: string) => void}} Field
 */

/**
 * @template {HTMLElement} C
 * @param {string} label
 * @param {C} control
 * @param {string} [hint]
 * @returns {Field<C>}
 */
export function field(label, control, hint) {
  const error = h("p", { class: "error", role: "alert", id: freshId() });
  const help = h("p", { class: "hint", id: freshId() }, hint);
  set(control, { id: freshId(), "aria-describedby": `${error.id} ${help.id}` });
  return {
    element: h("div", { class: "field" }, h("label", { for: control.id }, label), control, error, help),
    control,
    show(message) {
      fill(error, quoting(message));
      set(control, { "aria-invalid": message !== "" });
    },
  };
}

/**
 * Shows `value` in a control, without moving the caret of one that holds it already.
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} control
 * @param {string} value
 */
export function put(control, value) {
  if (control.value !== value) control.value = value;
}

/**
 * A place for an error beside something that is not a field.
 * @returns {{element: HTMLElement, show: (message: string) => void}}
 */
export function errorSlot() {
  const element = h("p", { class: "error", role: "alert" });
  return { element, show: (message) => void fill(element, quoting(message)) };
}

/**
 * @param {string} label
 * @param {{value: string, rows: number, hint?: string}} options
 * @param {(text: string) => unknown} change
 * @returns {Field<HTMLTextAreaElement>}
 */
export function textArea(label, { value, rows, hint }, change) {
  const area = h("textarea", {
    rows,
    wrap: "off",
    spellcheck: "false",
    oninput: (event) => change(event.target.value),
  });
  area.value = value;
  return field(label, area, hint);
}

/**
 * @param {string} label
 * @param {{value: string | number, hint?: string, type?: string, min?: number, max?: number, placeholder?: string}} options
 * @param {(text: string) => unknown} change
 * @returns {Field<HTMLInputElement>}
 */
export function textBox(label, { hint, ...attributes }, change) {
  const box = h("input", { type: "text", autocomplete: "off", spellcheck: "false", ...attributes });
  box.addEventListener("input", () => change(box.value));
  return field(label, box, hint);
}

/**
 * @param {string} label
 * @param {{value: string, choices: ReadonlyArray<[string, string]>}} options each choice is a value and its label
 * @param {(value: string) => unknown} change
 * @returns {Field<HTMLSelectElement>}
 */
export function menu(label, { value, choices }, change) {
  const options = choices.map(([key, text]) => h("option", { value: key, selected: key === value }, text));
  const select = h("select", { onchange: (event) => change(event.target.value) }, options);
  return field(label, select);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 * @returns {{element: HTMLElement, control: HTMLInputElement}}
 */
export function checkBox(label, checked, change) {
  const box = h("input", {
    type: "checkbox",
    checked,
    "data-key": label,
    onchange: (event) => change(event.target.checked),
  });
  return { element: h("label", { class: "check" }, box, label), control: box };
}

/**
 * Radio buttons drawn as one bar.
 * @param {string} label
 * @param {{value: string, choices: ReadonlyArray<[string, string]>}} options
 * @param {(value: string) => unknown} change
 * @returns {{element: HTMLElement, select: (value: string) => void}}
 */
export function switcher(label, { value, choices }, change) {
  const name = freshId();
  const radios = choices.map(([key]) =>
    h("input", { type: "radio", name, value: key, checked: key === value, onchange: () => change(key) }),
  );
  const labels = choices.map(([, text], i) => h("label", {}, radios[i], h("span", {}, text)));
  return {
    element: h("div", { class: "switcher", role: "radiogroup", "aria-label": label }, labels),
    select: (chosen) => radios.forEach((radio) => (radio.checked = radio.value === chosen)),
  };
}

/**
 * @param {Child} label
 * @param {() => unknown} press
 * @param {import("./dom.js").Attributes} [attributes]
 * @returns {HTMLButtonElement}
 */
export function button(label, press, attributes = {}) {
  return h("button", { type: "button", onclick: press, ...attributes }, label);
}

/**
 * @param {string} title
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function card(title, ...children) {
  return h("section", { class: "card" }, h("h2", {}, title), ...children);
}

/**
 * Controls side by side, wrapping on a narrow screen.
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function row(...children) {
  return h("div", { class: "row" }, ...children);
}

/** Each tone has a sign of its own, so that colour is never the only difference. */
const SIGNS = { good: "✓", doubt: "?", bad: "✕", plain: "•" };

/**
 * @param {keyof typeof SIGNS} tone
 * @param {string} text
 * @returns {HTMLElement}
 */
export function badge(tone, text) {
  return h("span", { class: `badge ${tone}` }, h("span", { "aria-hidden": true }, SIGNS[tone]), text);
}

/**
 * Headline figures.
 * @param {ReadonlyArray<[string, Child] | false>} pairs each a label and its value
 * @returns {HTMLElement}
 */
export function figures(pairs) {
  const items = pairs.map((pair) => pair && h("div", {}, h("dt", {}, pair[0]), h("dd", {}, pair[1])));
  return h("dl", { class: "figures" }, items);
}

/**
 * @param {string} label
 * @param {ReadonlyArray<string>} header
 * @param {ReadonlyArray<ReadonlyArray<import("./dom.js").Leaf>>} rows
 * @returns {HTMLElement}
 */
export function table(label, header, rows) {
  const head = h(
    "tr",
    {},
    header.map((title) => h("th", { scope: "col" }, title)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return scroller(label, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}

/**
 * A box for content that may be wider than the screen, which the keyboard can scroll.
 * @param {string} label
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function scroller(label, ...children) {
  return h("div", { class: "scroller", role: "group", tabindex: 0, "aria-label": label }, ...children);
}

/**
 * @param {string} title
 * @param {string} lead
 * @returns {HTMLElement}
 */
export function heading(title, lead) {
  return h("div", { class: "heading" }, h("h1", {}, title), h("p", {}, lead));
}

/**
 * Inputs on the left and answers on the right, or one above the other on a narrow screen.
 * @param {Child} left
 * @param {Child} right
 * @param {string} [kind] "wide-left" when the input is the larger thing
 * @returns {HTMLElement}
 */
export function columns(left, right, kind = "") {
  return h(
    "div",
    { class: `columns ${kind}` },
    h("div", { class: "stack" }, left),
    h("div", { class: "stack" }, right),
  );
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 * @returns {string}
 */
export function plural(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/**
 * @param {ReadonlyArray<Child>} items
 * @param {"ul" | "ol"} [kind]
 * @returns {HTMLElement | false} nothing if there are no items
 */
export function sentences(items, kind = "ul") {
  return (
    items.length > 0 &&
    h(
      kind,
      { class: "sentences" },
      items.map((item) => h("li", {}, typeof item === "string" ? quoting(item) : item)),
    )
  );
}

/**
 * @param {number} chance from 0 to 1
 * @param {number} [digits]
 * @returns {string} a percentage that shows 0 or 100 only if it is exactly that
 */
export function percent(chance, digits = 0) {
  const step = 10 ** -digits;
  if (chance > 0 && chance * 100 < step) return `<${step.toFixed(digits)}%`;
  if (chance < 1 && chance * 100 > 100 - step) return `>${(100 - step).toFixed(digits)}%`;
  return `${(chance * 100).toFixed(digits)}%`;
}

/**
 * Marks a card of the left column that follows the answers on a narrow screen.
 * @param {HTMLElement} card
 * @returns {HTMLElement}
 */
export function secondary(card) {
  card.classList.add("secondary");
  return card;
}
