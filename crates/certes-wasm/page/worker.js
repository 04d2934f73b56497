// The engine of the static workbench. It answers one request at a time.

import { run } from "../js/engine.js";

/** The subject of each of the page's own routes. */
const SUBJECTS = /** @type {Record<string, string>} */ ({
  "page/board": "mines",
  "page/cells": "plan",
  "page/game": "mines",
  "page/log": "display",
  "page/replay": "mines",
  "page/table": "plan",
  "page/text": "rules",
});

/**
 * A busy worker gets no messages, and shared memory needs headers that not every host can send. So
 * the page stops a search by revoking an address, which a worker can test without yielding.
 * @param {string} address
 * @returns {boolean}
 */
function isRevoked(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

addEventListener("message", async ({ data: { route, body, seconds, ticket } }) => {
  const subject = route === "page/operations" ? JSON.parse(body).subject : SUBJECTS[route];
  try {
    const modules = await import(`../wasm/${subject ?? route.split("/")[0]}-modules.js`);
    const { reports, refusal } = await run(modules.default, route, body, {
      series: true,
      timeLimit: seconds,
      onProgress: (progress) => postMessage({ progress }),
      shouldStop: () => isRevoked(ticket),
    });
    postMessage({ lines: refusal ? [refusal] : reports });
  } catch (error) {
    postMessage({ failure: error instanceof WebAssembly.RuntimeError ? "fault" : "absent" });
  }
});
