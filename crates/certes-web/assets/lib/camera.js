// Frames from the camera or from a video file. The browser decodes them, and the engine gets pictures.

import { fill, h } from "./dom.js";
import { upload } from "./files.js";
import * as ui from "./widgets.js";

/** @typedef {import("./files.js").Upload} Upload */

/**
 * @param {HTMLVideoElement} video
 * @param {string} name
 * @param {number} [longest] the most pixels on a side
 * @returns {Promise<Upload>} what it shows now
 */
async function frameOf(video, name, longest = Infinity) {
  const scale = Math.min(1, longest / Math.max(video.videoWidth, video.videoHeight));
  const canvas = new OffscreenCanvas(
    Math.round(video.videoWidth * scale),
    Math.round(video.videoHeight * scale),
  );
  canvas.getContext("2d")?.drawImage(video, 0, 0, canvas.width, canvas.height);
  return upload(name, await canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 }));
}

const UNDECODED = "This browser cannot decode the video, or move about in it. The program may.";
/** The milliseconds after which a video that has not answered never will. */
const PATIENCE = 20_000;

/**
 * @param {HTMLVideoElement} video
 * @param {string} event
 * @returns {Promise<unknown>}
 */
function once(video, event) {
  return new Promise((resolve, reject) => {
    video.addEventListener(event, resolve, { once: true });
    video.onerror = () => reject(new Error(UNDECODED));
    setTimeout(video.onerror, PATIENCE);
  });
}

/**
 * Evenly spaced frames of a video.
 * @param {File} file
 * @param {{every: number, most: number, longest: number}} wanted `every` is in seconds, and grows so that `most` cover the video
 * @param {(done: number) => boolean} goesOn is told the share that is done
 * @returns {Promise<{pictures: Upload[], every: number}>}
 */
export async function framesOf(file, { every, most, longest }, goesOn) {
  const video = h("video", { src: URL.createObjectURL(file), preload: "auto" });
  /** @type {(time: number) => Promise<unknown>} */
  const seek = (time) => {
    video.currentTime = time;
    return once(video, "seeked");
  };
  try {
    await once(video, "loadeddata");
    // A browser's own recordings state no length until their end has been sought.
    if (video.duration === Infinity) await seek(Number.MAX_SAFE_INTEGER);
    const step = every * Math.ceil(video.duration / most / every);
    const pictures = [];
    for (let at = 0; at * step < video.duration && goesOn((at * step) / video.duration); at++) {
      // Just after its time, so that rounding never gives the frame before.
      await seek(at * step + 0.001);
      // A file with no index may not get there, and its frame would be logged at the wrong time.
      if (!(Math.abs(video.currentTime - at * step) < 0.01)) throw new Error(UNDECODED);
      pictures.push(await frameOf(video, file.name, longest));
    }
    if (!Number.isFinite(step)) throw new Error(UNDECODED);
    return { pictures, every: step };
  } finally {
    URL.revokeObjectURL(video.src);
  }
}

/** A button that turns the camera on and off, and its viewfinder. Leaving the view turns it off. */
export class Camera {
  #video = h("video", { class: "viewfinder", playsinline: true, hidden: true, "aria-label": "The camera" });
  #error = ui.errorSlot();
  /** @type {MediaStream | null} */
  #stream = null;
  #actions;

  button = ui.button("Use the camera", () => (this.#stream ? this.stop() : this.#start()));
  element = h("div", { class: "stack" }, this.#video, this.#error.element);

  /**
   * @param {{started?: () => unknown, frame: (frame: Upload, isOn: () => boolean) => Promise<unknown>}} actions
   *   the next frame is taken when `frame` has ended
   */
  constructor(actions) {
    this.#actions = actions;
    this.#video.muted = true;
    addEventListener("hashchange", () => this.stop());
  }

  stop() {
    for (const track of this.#stream?.getTracks() ?? []) track.stop();
    this.#stream = this.#video.srcObject = null;
    this.#video.hidden = true;
    fill(this.button, "Use the camera");
  }

  async #start() {
    this.#error.show("");
    if (!navigator.mediaDevices)
      return this.#error.show("A browser gives its camera only to a page on HTTPS.");
    /** @type {MediaStream | null} */
    let stream = null;
    const isOn = () => this.#stream === stream;
    try {
      const wanted = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
      stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
      this.stop();
      this.#stream = this.#video.srcObject = stream;
      if (!this.element.isConnected) return this.stop();
      stream.getVideoTracks()[0].onended = () => this.stop();
      this.#video.hidden = false;
      fill(this.button, "Stop the camera");
      await this.#video.play();
      this.#actions.started?.();
      while (isOn()) await this.#actions.frame(await frameOf(this.#video, "the camera"), isOn);
    } catch (error) {
      if (stream && !isOn()) return;
      this.stop();
      this.#error.show(`The camera could not be used: ${/** @type {Error} */ (error).message}.`);
    }
  }
}
