// Starts the program and a browser for a file of tests.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const PHONE = { width: 390, height: 740 };
export const DESKTOP = { width: 1280, height: 900 };
export const VIEWS = ["mines", "replay", "display", "meter", "barcode", "guess", "plan", "rules"];

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** `BROWSER=firefox` runs the tests in that. */
export const BROWSER = process.env.BROWSER === "firefox" ? "firefox" : "chromium";

/** Firefox cannot be told to pretend this. Playwright is held at 1.64, since later ones always tell it. */
const MEDIA = BROWSER === "firefox" ? {} : { reducedMotion: "reduce" };

function find(variable, names) {
  const paths = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    names.map((name) => path.join(folder, name)),
  );
  const found = process.env[variable] ?? paths.find(existsSync);
  assert.ok(found, `put ${names[0]} on PATH, or set ${variable}`);
  return found;
}

export function startBrowser() {
  if (BROWSER === "firefox")
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: find("FIREFOX", ["firefox", "firefox-esr"]),
    });
  return chromium.launch({
    executablePath: find("CHROMIUM", ["chromium"]),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** The program, serving on a free port, and a browser. `CERTES` names another build than the debug one. */
export async function launch() {
  const program = process.env.CERTES ?? path.join(ROOT, "target/debug/certes");
  const server = spawn(program, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(createInterface(server.stdout), "line");
  const browser = await startBrowser();
  return {
    address,
    async open(view, options = {}) {
      const context = await browser.newContext({ viewport: DESKTOP, ...MEDIA, ...options });
      const page = await context.newPage();
      const problems = [];
      page.on("pageerror", (error) => problems.push(error.message));
      page.on("console", (line) => /Content Security Policy/.test(line.text()) && problems.push(line.text()));
      page.on("request", (request) => request.url().includes(address) || problems.push(request.url()));
      await page.goto(`${address}/#${view}`);
      await settled(page);
      return { page, problems };
    },
    async close() {
      await browser.close();
      server.kill();
    },
  };
}

/** Waits until the view has an answer and is waiting for no other. */
export async function settled(page) {
  await page.waitForFunction(
    () => document.querySelector('[aria-busy="false"]') && !document.querySelector('[aria-busy="true"]'),
  );
}

/** Returns a `test` that opens a view, and fails on a script error or a request to anywhere else. */
export function workbench() {
  let running;
  before(async () => (running = await launch()));
  after(() => running.close());
  return (view, name, body, options) =>
    test(`${view}: ${name}`, async () => {
      const { page, problems } = await running.open(view, options);
      await body(page);
      assert.deepEqual(problems, []);
      await page.context().close();
    });
}

export async function assertAccessible(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  assert.deepEqual(found, []);
}

export function textFile(name, text) {
  return { name, mimeType: "text/plain", buffer: Buffer.from(text) };
}

/** Drops files on the view as a file manager would. */
export async function drop(page, files, target = ".view") {
  const contents = files.map(({ name, mimeType, buffer }) => [name, mimeType, [...buffer]]);
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    for (const [name, type, bytes] of contents)
      transfer.items.add(new File([new Uint8Array(bytes)], name, { type }));
    return transfer;
  }, contents);
  await page.dispatchEvent(target, "drop", { dataTransfer });
}

export async function downloaded(page, label) {
  if (BROWSER === "chromium") {
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
    return readFileSync(await download.path());
  }
  // Firefox's driver does not report downloads, so the blob is taken on its way out.
  await page.evaluate(() => {
    const make = URL.createObjectURL;
    URL.createObjectURL = (blob) => make((globalThis.saved = blob));
    HTMLAnchorElement.prototype.click = () => (globalThis.download = globalThis.saved);
  });
  await press(page, label);
  return Buffer.from(await page.evaluate(async () => [...(await globalThis.download.bytes())]));
}

export function press(page, name) {
  return page.getByRole("button", { name }).first().click();
}

/** Holds back the server's answers to a route until the function returned is called. */
export async function delay(page, route) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/api/v1/${route}?*`, (held) => released.then(() => held.continue()).catch(() => {}));
  return release;
}

export function sees(page, text) {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}

export function exampleFile(name, mimeType = "") {
  return { name: path.basename(name), mimeType, buffer: readFileSync(path.join(ROOT, "examples", name)) };
}

/** Gives the page a camera that shows a blank wall, until the function returned is given a picture. */
export async function fakeCamera(page) {
  await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#999" });
    setInterval(() => {
      context.fillRect(0, 0, 1280, 720);
      if (globalThis.seen) context.drawImage(globalThis.seen, 0, 0);
    }, 50);
    navigator.mediaDevices.getUserMedia = async () => (globalThis.stream = canvas.captureStream());
  });
  return (buffer) =>
    page.evaluate(
      async (bytes) => void (globalThis.seen = await createImageBitmap(new Blob([new Uint8Array(bytes)]))),
      [...buffer],
    );
}
