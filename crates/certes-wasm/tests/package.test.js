// The npm package, from its tarball.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { startBrowser } from "../../certes-web/browser/workbench.js";
import { host } from "./host.js";
import { certes, FOLDER, ROOT } from "./installed.js";

const LARGE = { pegs: 5, colours: 8 };

test("the guide's examples run, and have the types that they seem to", () => {
  const guide = readFileSync(path.join(ROOT, "docs/javascript.md"), "utf8");
  const code = [...guide.matchAll(/```js\n([^]*?)```/g)].map((block) => block[1]).join("\n");
  const misuse = `
    // @ts-expect-error
    const wrong = async () => (await certes.mines.solve("", { exact: 1 }));
    // @ts-expect-error
    const misspelt = async () => (await certes.mines.solve("")).saef;`;
  writeFileSync(path.join(FOLDER, "guide.js"), code);
  writeFileSync(path.join(FOLDER, "typed.ts"), code + misuse);
  const ran = spawnSync("node", ["guide.js"], { cwd: FOLDER, encoding: "utf8" });
  const said = [...code.matchAll(/console\.log\(.*\/\/ (.*)/g)].map((comment) => `${comment[1]}\n`);
  assert.equal(ran.stdout + ran.stderr, said.join(""));
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.ts"];
  assert.equal(
    spawnSync(path.join(ROOT, "node_modules/.bin/tsc"), options, { cwd: FOLDER }).stdout.toString(),
    "",
  );
});

test("a sheet's PDF is read back", async () => {
  const sheet = await certes.barcode.encode(undefined, {
    batch: "A-1\nA-2\n",
    symbology: "code128",
    export: "pdf",
  });
  const { symbols } = await certes.barcode.read(new Blob([sheet.exported]));
  assert.deepEqual(
    symbols.map(({ text }) => text),
    ["A-1", "A-2"],
  );
});

test("pixels of any depth are read alike by the small module and the whole one", async () => {
  const { widths } = await certes.barcode.encode("PUMP-7", { symbology: "code128" });
  const row = [24, ...widths, 24].flatMap((width, at) => Array(width).fill(at % 2 ? 0 : 255));
  const levels = Array(40).fill(row).flat();
  for (const pixel of [
    (it) => [it],
    (it) => [0, 255 - it],
    (it) => [it, it, it],
    (it) => [it, it, it, 255],
  ]) {
    const pixels = { data: new Uint8Array(levels.flatMap(pixel)), width: row.length, height: 40 };
    const [small, whole] = [
      await certes.barcode.read(pixels),
      await certes.barcode.read(pixels, { export: "png" }),
    ];
    assert.equal(small.symbols[0].text, "PUMP-7");
    assert.deepEqual({ ...small, exported: whole.exported }, whole);
  }
  await assert.rejects(certes.barcode.read({ data: new Uint8Array(5), width: 2, height: 2 }), TypeError);
});

test("a search is stopped by its caller, and by a listener that throws", async () => {
  assert.equal(
    (await certes.guess.solve("mastermind", { ...LARGE, shouldStop: () => true })).outcome,
    "unfinished",
  );
  const onProgress = () => assert.fail("heard");
  await assert.rejects(certes.mines.play(undefined, { games: 1e7, onProgress }), /heard/);
  assert.equal((await certes.mines.solve("3x1x1\n###")).layouts, "3");
});

test("a page that reads barcodes from a picture downloads under 500 KB", async (context) => {
  writeFileSync(path.join(FOLDER, "index.html"), '<img src="labels.jpg">');
  writeFileSync(
    path.join(FOLDER, "labels.jpg"),
    readFileSync(path.join(ROOT, "examples/barcode/labels.jpg")),
  );
  const [site, browser] = [await host(FOLDER), await startBrowser()];
  context.after(() => browser.close().then(site.close));
  const page = await browser.newPage();
  await page.goto(site.address);
  const texts = await page.evaluate(async (address) => {
    const { read } = await import(`${address}node_modules/certes/barcode.js`);
    return (await read(document.images[0])).symbols.map(({ text }) => text);
  }, site.address);
  assert.deepEqual(texts, ["80523", "PUMP-7", "30712345000010"]);
  const ours = site.served.filter(({ name }) => name.startsWith("node_modules"));
  const bytes = ours.reduce((sum, { body }) => sum + gzipSync(body).length, 0);
  context.diagnostic(`${bytes} bytes with gzip`);
  assert.ok(bytes < 500_000);
});
