// The Meter view: what a display reads, in a photograph, or over time in a video or before the camera.

import { Camera, framesOf } from "../lib/camera.js";
import { fill, h } from "../lib/dom.js";
import { blobOf, byName, example, filePicker, upload } from "../lib/files.js";
import { history } from "../lib/history.js";
import { Job } from "../lib/job.js";
import { Store } from "../lib/store.js";
import * as ui from "../lib/widgets.js";
import { standsFor } from "../lib/wording.js";
import { readoutCard } from "./meter/readout.js";
import { seriesCard } from "./meter/series.js";

/** @typedef {import("../lib/files.js").Upload} Upload */
/** @typedef {import("./meter/series.js").Sample} Sample */

/** As many frames of a video as one request can hold. */
const FRAMES = { most: 240, longest: 960 };
const LOG_SECONDS = 600;

/** @param {HTMLElement} root */
export async function meterView(root) {
  const start = {
    crop: "",
    every: "1",
    pictures: /** @type {Upload[]} */ ([]),
    logged: /** @type {Sample[]} */ ([]),
  };
  const store = await new Store("meter", start).withFiles({ pictures: "meter" });
  const sample = await upload("a simulated photograph", await example("meter.jpg"));

  const crop = ui.textBox("Crop", { value: "", placeholder: "x,y,width,height" }, (crop) =>
    store.type({ crop }),
  );
  const every = ui.textBox("Seconds between samples", { value: "", type: "number", min: 0 }, (every) =>
    store.type({ every }),
  );
  every.control.step = "any";
  standsFor("crop", "Crop", crop.control);
  const fileError = ui.errorSlot();
  const job = new Job({ crop, every, file: fileError, pictures: fileError });
  const results = h("div", { class: "stack" });
  const decoding = h("progress", { "aria-label": "Decoding the video", hidden: true });
  const interval = () => Math.max(Number(store.state.every) || 1, 0.01);

  let began = 0;
  /** @type {Camera} */
  const camera = new Camera({
    started() {
      began = Date.now();
      isCameraStep = true;
      store.edit({ pictures: [], logged: [] });
      isCameraStep = false;
    },
    async frame(file, isOn) {
      const taken = Date.now();
      const request = { file, crop: store.state.crop || null };
      const readout = await job.run("display/read", request, { stage: "Reading" });
      if (!isOn()) return;
      if (!readout) return void camera.stop();
      const { logged } = store.state;
      store.set({
        logged: [...logged, { time: (taken - began) / 1000, text: readout.text, reason: readout.reason }],
      });
      fill(results, seriesCard(store.state.logged));
      await new Promise((resolve) => setTimeout(resolve, taken + 1000 * interval() - Date.now()));
    },
  });
  /** Any step but the one that begins a camera's log ends it. */
  let isCameraStep = false;

  async function refresh() {
    const { pictures, logged } = store.state;
    ui.put(crop.control, store.state.crop);
    ui.put(every.control, store.state.every);
    if (!isCameraStep) camera.stop();
    if (isCameraStep || logged.length > 0) {
      job.cancel();
      results.hidden = false;
      return void fill(results, logged.length > 0 && seriesCard(logged));
    }
    const framing = { crop: store.state.crop || null };
    if (pictures.length > 1) {
      const request = { pictures, ...framing, every: interval() };
      const options = { stage: "Reading", seconds: LOG_SECONDS, into: results, series: true };
      const samples = await job.run("display/log", request, options);
      if (samples) fill(results, seriesCard(samples));
      return;
    }
    const [file = sample] = pictures;
    const readout = await job.run("display/read", { file, ...framing }, { stage: "Reading", into: results });
    if (readout) fill(results, readoutCard(readout, file.name, blobOf(file.base64)));
  }

  /** @type {File | undefined} */
  let newestVideo;

  /** @param {File} file */
  async function openVideo(file) {
    const { state } = store;
    const isWanted = () => store.state === state && newestVideo === file;
    newestVideo = file;
    decoding.hidden = false;
    try {
      const { pictures, every } = await framesOf(file, { every: interval(), ...FRAMES }, (done) => {
        decoding.value = done;
        return isWanted();
      });
      if (isWanted()) store.edit({ ...start, pictures, every: String(every) });
    } catch (error) {
      fileError.show(`${file.name}: ${/** @type {Error} */ (error).message}`);
    }
    if (newestVideo === file) decoding.hidden = true;
  }

  const label = "Drop, paste or choose a photograph, a video or frames";
  const picker = filePicker({ label, area: root, multiple: true, video: openVideo }, (pictures) => {
    pictures.sort(byName);
    store.edit({ pictures, logged: [], crop: "" });
  });
  const actions = ui.row(
    camera.button,
    history(root, store, refresh),
    ui.button("Example", () => store.edit(start)),
  );
  const inputs = [
    camera.element,
    picker,
    decoding,
    fileError.element,
    ui.row(every.element, crop.element),
    actions,
  ];
  fill(
    root,
    ui.heading("Meter", "What a seven-segment display reads, once or over time."),
    ui.columns(ui.card("Photograph, video or camera", inputs), [job.element, results]),
  );
  store.onchange();
}
