// The frame around the views: navigation, the theme, and the drop target for any file.

import { fill, h, set } from "./lib/dom.js";
import { NO_ENGINE } from "./lib/engine.js";
import { opener } from "./lib/open.js";
import { Store } from "./lib/store.js";
import { button } from "./lib/widgets.js";
import { barcodeView } from "./views/barcode.js";
import { displayView } from "./views/display.js";
import { guessView } from "./views/guess.js";
import { meterView } from "./views/meter.js";
import { minesView } from "./views/mines.js";
import { planView } from "./views/plan.js";
import { replayView } from "./views/replay.js";
import { rulesView } from "./views/rules.js";

/** @type {Map<string, (root: HTMLElement) => unknown>} */
const VIEWS = new Map([
  ["mines", minesView],
  ["replay", replayView],
  ["display", displayView],
  ["meter", meterView],
  ["barcode", barcodeView],
  ["guess", guessView],
  ["plan", planView],
  ["rules", rulesView],
]);

const settings = new Store("page", { theme: "", view: "mines" });
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const header = /** @type {HTMLElement} */ (document.querySelector("header"));
const themeButton = /** @type {HTMLElement} */ (document.querySelector("#theme"));

/**
 * A view is built on its first visit and then kept, so that its search goes on behind the others.
 * @type {Map<string, {root: HTMLElement, ready: Promise<unknown>}>}
 */
const built = new Map();

/**
 * @param {string} name
 * @returns {HTMLElement}
 */
function build(name) {
  const root = h("div", { class: `view ${name}` });
  const ready = Promise.resolve(VIEWS.get(name)?.(root)).catch((error) => {
    console.error(error);
    built.delete(name);
    fill(
      root,
      h(
        "p",
        { class: "error", role: "alert" },
        NO_ENGINE,
        " ",
        button("Try again", showView, { class: "link" }),
      ),
    );
  });
  built.set(name, { root, ready });
  return root;
}

function showView() {
  const wanted = location.hash.slice(1);
  const name = [wanted, settings.state.view].find((name) => VIEWS.has(name)) ?? "mines";
  settings.set({ view: name });
  // So that Back returns to this view, and not to an address that names none.
  if (name !== wanted) history.replaceState(null, "", `#${name}`);
  fill(main, built.get(name)?.root ?? build(name));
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

const { picker, status } = opener(header, async (name, files) => {
  location.hash = name;
  showView();
  const view = built.get(name);
  await view?.ready;
  view?.root.dispatchEvent(new CustomEvent("files", { detail: files }));
});
themeButton.before(picker);
header.append(status);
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
