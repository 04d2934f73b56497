// The static workbench, on a plain web host.

import assert from "node:assert/strict";
import path from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  DESKTOP,
  drop,
  exampleFile,
  fakeCamera,
  press,
  ROOT,
  sees,
  settled,
  startBrowser,
  VIEWS,
} from "../../certes-web/browser/workbench.js";
import { host } from "./host.js";

let site, browser, page;
before(async () => {
  [site, browser] = [await host(path.join(ROOT, "target/web/page")), await startBrowser()];
  page = await browser.newPage({ viewport: DESKTOP });
  await page.goto(site.address);
});
after(() => browser.close().then(site.close));

async function visit(view) {
  await page.locator(`nav a[href="#${view}"]`).click();
  await page.locator(`.view.${view}`).waitFor();
  await settled(page);
}

test("the first view downloads under 1 MB", async (context) => {
  await sees(page, /^Open \(/);
  const offline = site.served.findIndex(({ name }) => name === "offline.js");
  const first = new Map(
    site.served.slice(0, offline < 0 ? undefined : offline).map((it) => [it.name, it.body]),
  );
  const bytes = [...first.values()].reduce((sum, body) => sum + gzipSync(body ?? "").length, 0);
  context.diagnostic(`${bytes} bytes with gzip`);
  assert.ok(bytes < 1_000_000);
});

test("a search shows its progress, and gives what it has when it is stopped", async () => {
  await visit("guess");
  await page.getByLabel("Mastermind").check();
  await page.getByLabel("Pegs").selectOption("5");
  await page.getByLabel("Colours").selectOption("8");
  await settled(page);
  await press(page, "Think longer");
  await press(page, "Stop");
  await settled(page);
  await sees(page, "The best found, not proved");
});

test("the camera's pictures stay on the device", async () => {
  await visit("barcode");
  await (
    await fakeCamera(page)
  )(exampleFile("barcode/labels.jpg").buffer);
  await press(page, "Use the camera");
  await sees(page, "PUMP-7");
  assert.deepEqual(
    site.served.filter(({ method, name, body }) => method !== "GET" || (!body && name !== "/favicon.ico")),
    [],
  );
});

test("every view works once the host has gone", async () => {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.close();
  await page.reload();
  for (const view of VIEWS) {
    await visit(view);
    assert.deepEqual(await page.locator(".error:visible").allTextContents(), [], view);
  }
  await drop(page, [exampleFile("display/meter.jpg", "image/jpeg")], "header");
  await sees(page, "From meter.jpg");
});
