// Ties a view to its store: it is drawn again after every step, and has Undo and Redo.

import { set } from "./dom.js";
import * as ui from "./widgets.js";

/**
 * @param {HTMLElement} root the view
 * @param {import("./store.js").Store<any>} store
 * @param {() => unknown} refresh shows the store's inputs at once, and then their answer
 * @returns {HTMLElement[]} the two buttons
 */
export function history(root, store, refresh) {
  const undo = ui.button("Undo", () => store.undo(), { "aria-keyshortcuts": "Control+Z" });
  const redo = ui.button("Redo", () => store.redo(), { "aria-keyshortcuts": "Control+Shift+Z" });
  store.onchange = () => {
    // A button that was really disabled would drop the focus.
    set(undo, { "aria-disabled": !store.canUndo });
    set(redo, { "aria-disabled": !store.canRedo });
    return refresh();
  };
  root.addEventListener("retry", () => store.onchange());
  document.addEventListener("keydown", (event) => {
    const isText = event.target instanceof Element && event.target.matches("textarea, input[type=text]");
    if (!root.isConnected || isText || !(event.ctrlKey || event.metaKey)) return;
    const key = event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  });
  return [undo, redo];
}
