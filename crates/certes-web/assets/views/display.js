// The Display view: a log that is typed, clicked or read from camera frames, and its diagnosis; or one
// photograph, and what it reads.

import { fill, h } from "../lib/dom.js";
import { blobOf, byName, example, filePicker, showBlob } from "../lib/files.js";
import { history } from "../lib/history.js";
import { Job } from "../lib/job.js";
import { Store } from "../lib/store.js";
import * as ui from "../lib/widgets.js";
import { standsFor } from "../lib/wording.js";
import { frameEditor } from "./display/editor.js";
import { findings, nothingRead } from "./display/findings.js";
import { optionMenus } from "./display/menus.js";
import { locate, withSegment } from "./display/rows.js";
import { readoutCard } from "./meter/readout.js";

/** @typedef {import("../lib/files.js").Upload} Upload */
/** @typedef {import("./display/findings.js").Diagnosis} Diagnosis */

const PICTURE_NAME = /\.(png|jpe?g|bmp|tiff?|webp|gif|p[bgpn]m)$/i;
const EMPTY_FRAMES = "0000000 0000000 11 0000000 0000000\n".repeat(2);

/** What is said of one display, and so does not carry over to the next. */
const UNSAID = { frame: 0, options: /** @type {Record<string, string>} */ ({}), crop: "", layout: "" };

/** @param {HTMLElement} root */
export async function displayView(root) {
  const text = await (await example("clock.txt")).text();
  const start = { ...UNSAID, text, pictures: /** @type {Upload[]} */ ([]) };
  const store = await new Store("display", start).withFiles({ pictures: "display" });
  /** @type {Diagnosis | null} */
  let diagnosis = null;
  /** The frames that the library found in a text. */
  let found = { text: "", frames: /** @type {import("./display/rows.js").Frame[]} */ ([]) };

  const hint = "Bit rows, hex bytes or drawings, a frame to a line. Write ? for a segment that was not seen.";
  const log = ui.textArea("Log", { value: "", rows: 8, hint }, (text) => store.type(byHand(text)));
  log.control.addEventListener("paste", (event) => {
    const { selectionStart, selectionEnd, value } = log.control;
    const pasted = event.clipboardData?.getData("text/plain");
    if (!pasted || selectionEnd - selectionStart < value.trim().length) return;
    event.preventDefault();
    store.edit({ ...start, text: pasted.replaceAll(/\r\n?/g, "\n") });
  });
  const editor = frameEditor((text, frame) => {
    if (found.text !== store.state.text) return;
    if (text !== found.text) return void store.edit({ ...byHand(text), frame });
    store.set({ frame });
    showFrames();
  });
  const [fileError, optionError] = [ui.errorSlot(), ui.errorSlot()];
  const crop = ui.textBox("Crop", { value: "", placeholder: "x,y,width,height" }, (crop) =>
    store.type({ crop }),
  );
  const layout = ui.textBox("Layout", { value: "", placeholder: "88:88" }, (layout) =>
    store.type({ layout }),
  );
  standsFor("crop", "Crop", crop.control);
  standsFor("layout", "Layout", layout.control);
  const framing = ui.row(crop.element, layout.element);
  const job = new Job({
    text: log,
    file: fileError,
    pictures: fileError,
    options: optionError,
    crop,
    layout,
  });
  const [opening, reading] = [new Job(), new Job()];
  const [results, menus] = [h("div", { class: "stack" }), ui.row()];
  const menuCard = ui.secondary(ui.card("What it should show", menus, optionError.element));
  const [picture, caption] = [h("img"), h("figcaption", { class: "hint" })];
  const camera = h("figure", { hidden: true }, picture, caption);

  /**
   * An edit to the text makes the text, and no longer the pictures, the thing diagnosed.
   * @param {string} text
   * @returns {Partial<typeof start>}
   */
  function byHand(text) {
    const { pictures, options } = store.state;
    if (pictures.length === 0) return { text };
    const isBlanked = diagnosis?.display.leading_zero === false;
    return { text, pictures: [], options: isBlanked ? { ...options, "leading-zero": "no" } : options };
  }

  /** @param {Upload[]} files */
  async function open(files) {
    const pictures = files.filter((file) => PICTURE_NAME.test(file.name));
    pictures.sort(byName);
    if (pictures.length > 0) return void store.edit({ ...UNSAID, text: "", pictures });
    const decoded = await opening.run("page/text", { file: files[0] });
    if (decoded) store.edit({ ...start, text: decoded.text });
  }

  function showFrames() {
    editor.show(found.text, found.frames, store.state.frame, diagnosis?.conflict ?? []);
  }

  async function showLog() {
    const { text } = store.state;
    ui.put(log.control, text);
    if (text === found.text) reading.cancel();
    else {
      const read = await reading.run("page/log", { text }, { into: editor.element });
      if (text !== store.state.text) return;
      found = { text: read ? text : "", frames: locate(text, read?.rows ?? []) ?? [] };
    }
    editor.element.hidden = found.text === "";
    showFrames();
  }

  /**
   * @param {Blob} blob
   * @param {string} words
   */
  function showPicture(blob, words) {
    showBlob(picture, blob);
    picture.alt = caption.textContent = words;
    camera.hidden = false;
  }

  /**
   * @param {import("./display/findings.js").Repair} repair
   * @returns {(() => unknown) | null}
   */
  function fixer({ kind, frame, segment, options }) {
    if (kind !== "flip") {
      const apply = () => store.edit({ options: { ...store.state.options, ...options } });
      return Object.keys(options).length > 0 ? apply : null;
    }
    /** @type {(bit: string) => string} */
    const flip = (bit) => (bit === "1" ? "0" : "1");
    const { text, frames } = found;
    if (!frames[frame]) return null;
    return () => store.edit({ ...byHand(withSegment(text, frames[frame], segment, flip)), frame });
  }

  /** @param {Upload} file */
  async function readPhotograph(file) {
    const request = { file, crop: store.state.crop || null };
    const answer = await job.run("display/read", request, { stage: "Reading", into: results });
    if (answer) fill(results, readoutCard(answer, file.name, blobOf(file.base64)));
  }

  async function refresh() {
    const { text, pictures, options } = store.state;
    diagnosis = null;
    camera.hidden = true;
    framing.hidden = pictures.length === 0;
    menuCard.hidden = log.element.hidden = layout.element.hidden = pictures.length === 1;
    ui.put(crop.control, store.state.crop);
    ui.put(layout.control, store.state.layout);
    fill(
      menus,
      optionMenus(options, (name, value) => store.edit({ options: { ...options, [name]: value } })),
    );
    const shown = showLog();
    if (pictures.length === 1) return readPhotograph(pictures[0]);

    const framed = { pictures, crop: store.state.crop || null, layout: store.state.layout || null };
    const request = { ...(pictures.length > 0 ? framed : { text }), options, extras: true };
    const answer = await job.run("display/diagnose", request, { stage: "Diagnosing", into: results });
    if (!answer) return;
    if (!answer.segments) return void fill(results, nothingRead("Diagnosis", answer.reason));
    const diagnosed = (diagnosis = /** @type {Diagnosis} */ (answer));
    if (diagnosed.extras.annotated) {
      const words = "What was sampled. The log below is what was read.";
      showPicture(blobOf(diagnosed.extras.annotated, "image/png"), words);
      store.set({ text: `${diagnosed.frames?.join("\n")}\n` });
    }
    await (text === store.state.text ? shown : showLog());
    if (diagnosis !== diagnosed) return;
    showFrames();
    fill(results, findings(diagnosed, fixer));
  }

  const picker = filePicker(
    { label: "Drop, paste or choose a photograph, camera frames or a log", area: root, multiple: true },
    open,
  );
  const actions = ui.row(
    history(root, store, refresh),
    ui.button("Empty frames", () => store.edit({ ...start, text: EMPTY_FRAMES })),
    ui.button("Example", () => store.edit(start)),
  );
  const seen = [camera, framing, editor.element, log.element, picker, fileError.element, opening.element];
  fill(
    root,
    ui.heading("Display", "Which segments of a clock or counter are broken, and what it really shows."),
    ui.columns([ui.card("What was seen", seen, actions), menuCard], [job.element, results]),
  );
  store.onchange();
}
