// Times an edit to an expert board, from the key press to the frame that shows its new heat map.
// Prints the median and the worst of 60 edits in milliseconds, as one JSON line.

import { launch } from "./workbench.js";

const EDITS = 60;

const workbench = await launch();
const { page } = await workbench.open("mines");
await page.getByLabel("Draw", { exact: true }).check();
const times = await page.evaluate(async (edits) => {
  const cell = [...document.querySelectorAll("td.chance")].at(-1);
  const times = [];
  for (let edit = 0; edit < edits; edit++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    const start = performance.now();
    await new Promise((resolve) => {
      new MutationObserver(resolve).observe(cell, { childList: true });
      cell.dispatchEvent(new KeyboardEvent("keydown", { key: edit % 2 ? "h" : "f", bubbles: true }));
    });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
}, EDITS);
console.log(JSON.stringify({ median: times[EDITS / 2], worst: times.at(-1) }));
await workbench.close();
