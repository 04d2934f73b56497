// The transport of the static workbench: requests go to workers, and nothing leaves the device.

export const NO_ENGINE = "The engine could not be loaded. Is there a connection?";
const FAULT = "the solver failed, perhaps for want of memory";

/** The same as the server's. */
const DEFAULT_SECONDS = 30;
/** Work that has not ended this many milliseconds after it was abandoned loses its worker. */
const GRACE = 500;
const MAX_IDLE = 3;
/** The rest of the engine is fetched this many milliseconds after the first answer, for use offline. */
const SETTLING = 2000;

/** @type {Worker[]} */
const idle = [];
let isKept = false;

function keepForOffline() {
  if (!isKept)
    setTimeout(
      () => /** @type {any} */ (navigator).serviceWorker?.register("offline.js").catch(() => {}),
      SETTLING,
    );
  isKept = true;
}

/**
 * The same as `send` in the page's own `lib/transport.js`, which this replaces.
 * @param {string} route
 * @param {string} body
 * @param {number} [seconds]
 */
export function send(route, body, seconds = DEFAULT_SECONDS) {
  const worker = idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const ticket = URL.createObjectURL(new Blob([]));
  const stop = () => URL.revokeObjectURL(ticket);
  /** @type {import("../js/engine.js").Progress | null} */
  let progress = null;
  let isDone = false;

  /** @type {Promise<string[]>} */
  const lines = new Promise((resolve) => {
    /** @type {(lines: string[], isSound: boolean) => void} */
    const end = (lines, isSound) => {
      isDone = true;
      stop();
      if (isSound && idle.length < MAX_IDLE) idle.push(worker);
      else worker.terminate();
      resolve(lines);
    };
    /** @type {(error: string) => void} */
    const fail = (error) => end([JSON.stringify({ outcome: "invalid", error })], false);
    worker.onerror = () => fail(NO_ENGINE);
    worker.onmessage = ({ data }) => {
      if (data.progress) progress = data.progress;
      else if (data.lines) end(data.lines, true);
      else fail(data.failure === "fault" ? FAULT : NO_ENGINE);
    };
  });
  lines.then(keepForOffline);
  worker.postMessage({ route, body, seconds, ticket });
  return {
    lines,
    progress: async () => progress,
    stop,
    abandon() {
      stop();
      setTimeout(() => isDone || worker.terminate(), GRACE);
    },
  };
}
