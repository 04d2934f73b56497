// The frame around the views: navigation and the theme.

import { fill, h, set } from "./lib/dom.js";
import { Store } from "./lib/store.js";
import { barcodeView } from "./views/barcode.js";
import { displayView } from "./views/display.js";
import { guessView } from "./views/guess.js";
import { minesView } from "./views/mines.js";
import { planView } from "./views/plan.js";

/** @type {Map<string, (root: HTMLElement) => unknown>} */
const VIEWS = new Map([
  ["mines", minesView],
  ["display", displayView],
  ["barcode", barcodeView],
  ["guess", guessView],
  ["plan", planView],
]);

const settings = new Store("page", { theme: "", view: "mines" });
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const themeButton = /** @type {HTMLElement} */ (document.querySelector("#theme"));

/** A view is built on its first visit and then kept, so that its search goes on behind the others. */
const built = new Map();

function showView() {
  const wanted = location.hash.slice(1);
  const name = [wanted, settings.state.view].find((name) => VIEWS.has(name)) ?? "mines";
  settings.set({ view: name });
  const isNew = !built.has(name);
  if (isNew) built.set(name, h("div", { class: `view ${name}` }));
  fill(main, built.get(name));
  if (isNew) VIEWS.get(name)?.(built.get(name));
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.getAttribute("href") === `#${name}`;
    set(link, { "aria-current": isCurrent ? "page" : null });
    if (isCurrent) document.title = `${link.textContent} · Certes`;
  }
}

/** @returns {boolean} */
function isDark() {
  const { theme } = settings.state;
  return theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

function showTheme() {
  document.documentElement.style.colorScheme = settings.state.theme;
  set(themeButton, { "aria-pressed": isDark() });
}

themeButton.addEventListener("click", () => {
  settings.set({ theme: isDark() ? "light" : "dark" });
  showTheme();
});
document.querySelector(".skip")?.addEventListener("click", (event) => {
  event.preventDefault();
  main.focus();
});
addEventListener("hashchange", showView);
showTheme();
showView();
