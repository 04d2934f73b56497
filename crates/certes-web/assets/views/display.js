// The Display view: a log that is typed, clicked or read from camera frames, and its diagnosis.

import { fill, h } from "../lib/dom.js";
import { blobOf, example, filePicker, showBlob } from "../lib/files.js";
import { Job } from "../lib/job.js";
import { keepFiles, keptFiles, Store } from "../lib/store.js";
import * as ui from "../lib/widgets.js";
import { frameEditor, isEditable, withSegment } from "./display/editor.js";
import { findings } from "./display/findings.js";

/** @typedef {import("../lib/files.js").Upload} Upload */
/** @typedef {import("./display/findings.js").Diagnosis} Diagnosis */

const PICTURE_NAME = /\.(png|jpe?g|bmp|tiff?|webp|gif|p[bgpn]m)$/i;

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
  ["order", "Bit order", ["gfedcba", "abcdefg"]],
  ["active", "Active", ["high", "low"]],
];

/** @param {HTMLElement} root */
export async function displayView(root) {
  const start = {
    text: await (await example("clock.txt")).text(),
    frame: 0,
    options: /** @type {Record<string, string>} */ ({}),
    crop: "",
    layout: "",
  };
  const store = new Store("display", start);
  let pictures = await keptFiles("display");
  /** @type {Diagnosis | null} */
  let diagnosis = null;

  const hint = "Bit rows, hex bytes or drawings, a frame to a line. Write ? for a segment that was not seen.";
  const log = ui.textArea("Log", { value: store.state.text, rows: 8, hint }, (text) => edit({ text }));
  const editor = frameEditor((text, frame) => {
    if (text !== store.state.text) return edit({ text, frame });
    store.set({ frame });
    showInput();
  });
  const [fileError, optionError] = [ui.errorSlot(), ui.errorSlot()];
  const crop = ui.textBox("Crop", { value: store.state.crop, placeholder: "x,y,width,height" }, (crop) =>
    edit({ crop }),
  );
  const layout = ui.textBox("Layout", { value: store.state.layout, placeholder: "88:88" }, (layout) =>
    edit({ layout }),
  );
  const framing = ui.row(crop.element, layout.element);
  const job = new Job({ text: log, pictures: fileError, options: optionError, crop, layout });
  const opening = new Job({ file: fileError });
  const results = h("div", { class: "stack" });
  const menus = ui.row();
  const sampled = h("img", { alt: "A camera frame, with a mark where each segment was sampled" });
  const camera = h(
    "figure",
    { hidden: true },
    sampled,
    h("figcaption", { class: "hint" }, "What was sampled. The log below is what was read."),
  );
  const undo = ui.button("Undo", () => {
    store.undo();
    usePictures([]);
    showOptions();
  });

  /**
   * An edit to the text makes the text, and no longer the pictures, the thing diagnosed.
   * @param {Partial<typeof start>} changes
   */
  function edit(changes) {
    store.edit(changes);
    fileError.show("");
    if (changes.text === undefined || pictures.length === 0) return diagnose();
    if (diagnosis?.display.leading_zero === false && !changes.options) {
      store.set({ options: { ...store.state.options, "leading-zero": "no" } });
      showOptions();
    }
    return usePictures([]);
  }

  /** @param {Upload[]} files */
  function usePictures(files) {
    pictures = files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    keepFiles("display", pictures);
    diagnose();
  }

  /** @param {Upload[]} files */
  async function open(files) {
    const frames = files.filter((file) => PICTURE_NAME.test(file.name));
    if (frames.length > 0) {
      // What is read will replace the log, so this is the step that Undo takes back.
      store.edit({});
      return usePictures(frames);
    }
    const decoded = await opening.run("page/text", { file: files[0] });
    if (decoded) edit({ text: decoded.text, frame: 0 });
  }

  function showInput() {
    const { text, frame } = store.state;
    if (log.control.value !== text) log.control.value = text;
    framing.hidden = pictures.length === 0;
    if (crop.control.value !== store.state.crop) crop.control.value = store.state.crop;
    if (layout.control.value !== store.state.layout) layout.control.value = store.state.layout;
    editor.show(text, frame, diagnosis?.conflict ?? []);
    undo.disabled = !store.canUndo;
  }

  function showOptions() {
    fill(
      menus,
      optionMenus(store.state.options, (name, value) =>
        edit({ options: { ...store.state.options, [name]: value } }),
      ),
    );
  }

  /**
   * @param {import("./display/findings.js").Repair} repair
   * @returns {(() => unknown) | null}
   */
  function fixer({ kind, frame, segment, options }) {
    const { text } = store.state;
    const flips = kind === "flip";
    if (flips ? !isEditable(text) : Object.keys(options).length === 0) return null;
    return () => {
      const flipped = flips && {
        frame,
        text: withSegment(text, frame, segment, (bit) => (bit === "1" ? "0" : "1")),
      };
      edit({ ...flipped, options: { ...store.state.options, ...options } });
      showOptions();
    };
  }

  async function diagnose() {
    showInput();
    const { text, options, crop, layout } = store.state;
    const input = pictures.length > 0 ? { pictures, crop: crop || null, layout: layout || null } : { text };
    const answer = await job.run(
      "display/diagnose",
      { ...input, options, extras: true },
      { stage: "Diagnosing", into: results },
    );
    if (!answer) return;
    if (!answer.segments) {
      camera.hidden = true;
      fill(
        results,
        ui.card("Diagnosis", ui.row(ui.badge("bad", "Nothing read")), h("p", {}, `Why: ${answer.reason}.`)),
      );
      return;
    }
    diagnosis = /** @type {Diagnosis} */ (answer);
    const { annotated } = diagnosis.extras;
    camera.hidden = !annotated;
    if (annotated) {
      showBlob(sampled, blobOf(annotated, "image/png"));
      store.set({ text: `${diagnosis.frames?.join("\n")}\n` });
    }
    showInput();
    fill(results, findings(diagnosis, fixer));
  }

  const reset = ui.button("Example", () => {
    edit(start);
    showOptions();
  });
  const picker = filePicker(
    { label: "Drop or choose camera frames, or a log", area: root, multiple: true },
    open,
  );
  fill(
    root,
    ui.heading("Display", "Which segments of a clock or counter are broken, and what it really shows."),
    ui.columns(
      [
        ui.card(
          "What was seen",
          camera,
          framing,
          editor.element,
          log.element,
          picker,
          fileError.element,
          opening.element,
          ui.row(undo, reset),
        ),
        ui.secondary(ui.card("What it should show", menus, optionError.element)),
      ],
      [job.element, results],
    ),
  );
  showOptions();
  diagnose();
}

/**
 * @param {Record<string, string>} options
 * @param {(name: string, value: string) => unknown} change
 * @returns {HTMLElement[]}
 */
function optionMenus(options, change) {
  const others = Object.keys(options).filter(
    (name) => options[name] && !MENUS.some(([known]) => known === name),
  );
  const all = [...MENUS, ...others.map((name) => /** @type {(typeof MENUS)[0]} */ ([name, name, []]))];
  return all.map(([name, label, values]) => {
    const value = options[name] ?? "";
    const choices = [...new Set(["", ...values, value])].map(
      (key) => /** @type {[string, string]} */ ([key, key || "as assumed"]),
    );
    return ui.menu(label, { value, choices }, (chosen) => change(name, chosen)).element;
  });
}
