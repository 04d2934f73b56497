// The drop target that takes any file. The page parses nothing, so it asks the engine which view's the
// file is, the strictest formats first.

import { fill, h } from "./dom.js";
import { call, NO_ENGINE } from "./engine.js";
import { dropped, MAX_MIB, upload } from "./files.js";

/** @typedef {(route: string, request: object) => Promise<any>} Ask gives nothing for a refusal */

const SECONDS = 5;

/**
 * @param {File[]} files
 * @param {Ask} ask
 * @returns {Promise<string | undefined>} the view for them
 */
async function viewFor([first, ...others], ask) {
  if (first.type.startsWith("video/") || first.size > MAX_MIB * 2 ** 20) return "meter";
  const file = await upload(first.name, first);
  if (first.type.startsWith("image/") || first.type === "application/pdf") {
    if ((await ask("barcode/read", { file }))?.symbols.length > 0) return "barcode";
    if (await ask("page/board", { file })) return "mines";
    const readout = await ask("display/read", { file });
    return !readout?.corners ? "barcode" : others.length > 0 ? "display" : "meter";
  }
  if (await ask("page/replay", { file, cells: [] })) return "replay";
  const text = (await ask("page/text", { file }))?.text;
  if (text !== undefined) {
    if (await ask("page/log", { text })) return "display";
    if (await ask("page/board", { text })) return "mines";
    if (await ask("rules/solve", { text, certain_only: true })) return "rules";
  }
  return (await ask("page/table", { file })) ? "plan" : undefined;
}

/**
 * A button that takes any file, as does a drop on `area`.
 * @param {HTMLElement} area
 * @param {(view: string, files: File[]) => unknown} open
 * @returns {{picker: HTMLElement, status: HTMLElement}}
 */
export function opener(area, open) {
  const input = h("input", { type: "file", multiple: true });
  const picker = h(
    "button",
    { type: "button", class: "dropzone", onclick: () => input.click() },
    "Open any file",
  );
  const status = h("div", { class: "opening", role: "status" });
  let newest = 0;

  /** @param {File[]} files */
  async function receive(files) {
    input.value = "";
    if (files.length === 0) return;
    const turn = ++newest;
    let isAway = false;
    /** @type {Ask} */
    const ask = async (route, request) => {
      const [answer] = await call(route, JSON.stringify(request), SECONDS).answers;
      isAway ||= answer.error === NO_ENGINE;
      return answer.outcome === "invalid" ? undefined : answer;
    };
    fill(status, h("p", { class: "hint" }, `Looking at ${files[0].name}…`));
    const view = await viewFor(files, ask);
    if (turn !== newest) return;
    const unknown = `No view can read ${files[0].name}. Drop it on the view that you meant, to see why.`;
    fill(status, (isAway || !view) && h("p", { class: "error" }, isAway ? NO_ENGINE : unknown));
    if (view && !isAway) open(view, files);
  }

  input.addEventListener("change", () => receive([...(input.files ?? [])]));
  area.addEventListener("dragover", (event) => event.preventDefault());
  area.addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer) dropped(event.dataTransfer).then(receive);
  });
  return { picker, status };
}
