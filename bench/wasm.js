// The npm package's side of `packages.py`. Prints one line of JSON.
//
// `subjects FILE` gives the least seconds for each request in FILE, in Node.js.
// `camera FOLDER` reads each picture of its `truth.jsonl` as a 720p frame in Chromium, beside zxing-wasm.

import { readFileSync } from "node:fs";
import path from "node:path";
import { host } from "../crates/certes-wasm/tests/host.js";
import { ROOT, startBrowser } from "../crates/certes-web/browser/workbench.js";

/**
 * @param {string} file
 * @returns {Promise<number[]>}
 */
async function subjects(file) {
  const certes = await import("../target/web/package/index.js");
  const times = [];
  for (const [route, input, options, runs] of JSON.parse(readFileSync(file, "utf8"))) {
    const [subject, verb] = route.split("/");
    const given = subject === "guess" ? input : readFileSync(path.resolve(ROOT, input));
    let least = Infinity;
    for (let run = 0; run < runs; run++) {
      const start = performance.now();
      await certes[subject][verb](given, options);
      least = Math.min(least, performance.now() - start);
    }
    times.push(least / 1000);
  }
  return times;
}

/**
 * @param {string} folder
 * @returns {Promise<object[]>} for each picture, each reader's symbols and seconds
 */
async function camera(folder) {
  const [site, browser] = [await host(ROOT), await startBrowser()];
  const page = await browser.newPage();
  await page.goto(`${site.address}LICENSE-MIT`);
  const results = [];
  for (const line of readFileSync(path.join(folder, "truth.jsonl"), "utf8").trim().split("\n")) {
    const base64 = readFileSync(path.join(folder, JSON.parse(line).file), "base64");
    results.push(await page.evaluate(readFrame, { base64, address: site.address }));
  }
  await browser.close().then(site.close);
  return results;
}

/**
 * Runs in the page.
 * @param {{base64: string, address: string}} picture
 * @returns {Promise<object>}
 */
async function readFrame({ base64, address }) {
  const { read } = await import(`${address}target/web/package/barcode.js`);
  const zxing = await import(`${address}node_modules/zxing-wasm/dist/es/reader/index.js`);
  const locateFile = () => `${address}node_modules/zxing-wasm/dist/reader/zxing_reader.wasm`;
  globalThis.prepared ??= zxing.prepareZXingModule({ overrides: { locateFile }, fireImmediately: true });
  await globalThis.prepared;
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))]));
  const canvas = new OffscreenCanvas(1280, 720).getContext("2d");
  canvas.fillStyle = "#888";
  canvas.fillRect(0, 0, 1280, 720);
  canvas.drawImage(image, (1280 - image.width) >> 1, (720 - image.height) >> 1);
  const frame = canvas.getImageData(0, 0, 1280, 720);
  const readers = {
    certes: async () => (await read(frame)).symbols.map((it) => [it.symbology, it.encoded]),
    zxing: async () =>
      (await zxing.readBarcodes(frame, { formats: ["AllLinear"] })).map((it) => [
        it.format.toLowerCase(),
        it.text,
      ]),
  };
  const result = {};
  for (const [name, reader] of Object.entries(readers)) {
    await reader();
    const start = performance.now();
    result[name] = { symbols: await reader(), seconds: (performance.now() - start) / 1000 };
  }
  return result;
}

console.log(JSON.stringify(await { subjects, camera }[process.argv[2]](process.argv[3])));
