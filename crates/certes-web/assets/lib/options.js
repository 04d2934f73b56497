// Controls for a route's options, made from the engine's own description of them.

import { h } from "./dom.js";
import { describe } from "./engine.js";
import * as ui from "./widgets.js";
import { standsFor } from "./wording.js";

/**
 * @typedef {object} Schema
 * @property {string | string[]} [type]
 * @property {string} [description]
 */

/** @typedef {Record<string, unknown>} Values */

/**
 * @param {string} route
 * @param {(field: string) => boolean} isWanted false for the fields that the view sets in another way
 * @param {(values: Values, typed: boolean) => unknown} change
 * @returns {Promise<{element: HTMLElement, slots: Record<string, import("./job.js").ErrorSlot>, show: (values: Values) => void}>}
 */
export async function routeOptions(route, isWanted, change) {
  const { request } = await describe(route);
  /** @type {[string, Schema][]} */
  const all = Object.entries(request.properties);
  /** @type {Values} */
  let current = {};
  const controls = all
    .filter(([name]) => isWanted(name))
    .map(([name, schema]) => {
      const label = name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
      const made = control(label, schema, (value, typed) => change({ ...current, [name]: value }, typed));
      standsFor(name.replaceAll("_", "-"), label, made.control);
      return { name, ...made };
    });
  return {
    element: h(
      "div",
      { class: "stack" },
      controls.map(({ element }) => element),
    ),
    slots: Object.fromEntries(controls.map(({ name, show }) => [name, { show }])),
    show(values) {
      current = values;
      for (const { name, put } of controls) put(values[name]);
    },
  };
}

/**
 * @param {string} label
 * @param {Schema} schema
 * @param {(value: unknown, typed: boolean) => unknown} change given nothing for an option left unsaid
 * @returns {ui.Field<HTMLElement> & {put: (value: any) => void}}
 */
function control(label, { type = "string", description = "" }, change) {
  const [types, hint] = [[type].flat(), description.split("\n\n")[0].replaceAll("`", "")];
  if (types.includes("boolean")) {
    const box = h("input", {
      type: "checkbox",
      onchange: (event) => change(event.target.checked || undefined, false),
    });
    const field = ui.field(label, box, hint);
    field.element.classList.add("switch");
    return { ...field, put: (value) => (box.checked = value === true) };
  }
  if (types.includes("array")) {
    const options = { value: "", rows: 2, hint: `${hint} One to a line.` };
    const area = ui.textArea(label, options, (text) => change(text.split("\n").filter(Boolean), true));
    /** @param {string[]} lines */
    const put = (lines = []) => {
      const isShown = area.control.value.split("\n").filter(Boolean).join("\n") === lines.join("\n");
      if (!isShown) area.control.value = lines.join("\n");
    };
    return { ...area, put };
  }
  const isNumber = !types.includes("string");
  const box = ui.textBox(label, { value: "", hint, type: isNumber ? "number" : "text" }, (text) =>
    change(text === "" ? undefined : isNumber ? Number(text) : text, true),
  );
  if (isNumber) box.control.step = "any";
  return { ...box, put: (value) => ui.put(box.control, String(value ?? "")) };
}
