// The menus that say what a display should show.

import * as ui from "../../lib/widgets.js";
import { standsFor } from "../../lib/wording.js";

/**
 * The program's flags that have a menu: name, label, values. Repairs may set others.
 * @type {ReadonlyArray<[string, string, string[]]>}
 */
const MENUS = [
  ["device", "Device", ["clock", "timer", "counter", "number", "pattern"]],
  ["counter", "Counts", ["up", "down"]],
  ["hours", "Hours", ["24", "12"]],
  ["leading-zero", "Leading zero", ["yes", "no"]],
  ["colon", "Colon", ["steady", "blinking"]],
  ["font", "Font", ["standard", "tailless-6", "hooked-7", "tailless-9", "tailless-6,tailless-9"]],
  ["order", "Bit order", ["tm1637", "ht16k33", "max7219", "gfedcba", "abcdefg"]],
  ["active", "Active", ["high", "low"]],
  [
    "stamps",
    "Time stamps",
    ["steps", "seconds", "milliseconds", "minutes", "days", "12-hour", "24-hour", "month-first", "day-first"],
  ],
];

/**
 * @param {Record<string, string>} options
 * @param {(name: string, value: string) => unknown} change
 * @returns {HTMLElement[]}
 */
export function optionMenus(options, change) {
  const others = Object.keys(options).filter(
    (name) => options[name] && !MENUS.some(([known]) => known === name),
  );
  const all = [...MENUS, ...others.map((name) => /** @type {(typeof MENUS)[0]} */ ([name, name, []]))];
  return all.map(([name, label, values]) => {
    const value = options[name] ?? "";
    const choices = [...new Set(["", ...values, value])].map(
      (key) => /** @type {[string, string]} */ ([key, key || "as assumed"]),
    );
    const menu = ui.menu(label, { value, choices }, (chosen) => change(name, chosen));
    menu.control.dataset.key = name;
    standsFor(name, label, menu.control);
    return menu.element;
  });
}
