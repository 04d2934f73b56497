import assert from "node:assert/strict";
import { downloaded, drop, exampleFile, fakeCamera, press, sees, textFile, workbench } from "./workbench.js";

const test = workbench();

test("barcode", "the example's symbols are outlined and plotted", async (page) => {
  const outlines = await page.locator(".outlined .read").count();
  assert.ok(outlines > 0);
  assert.ok((await page.locator(".trace .bar").count()) > 10 * outlines);
});

test("barcode", "a label is made, downloaded, dropped and read, and outlasts a reload", async (page) => {
  await page.getByLabel("Text").fill("123-45");
  await page.getByAltText("A barcode of 123-4552").waitFor();
  assert.match(String(await downloaded(page, "Download SVG")), /^<svg/);
  await drop(page, [textFile("<b>label</b>.png", await downloaded(page, "Download PNG"))]);
  await sees(page, "123-4552");
  await page.reload();
  await sees(page, "<b>label</b>.png");
  await page.getByLabel("Accept").selectOption("itf");
  await sees(page, "Nothing read");
  await sees(page, "Why:");
});

test("barcode", "what cannot be read or made says why", async (page) => {
  await drop(page, [textFile("broken.png", Buffer.from("89504e470d0a1a0a0000", "hex"))]);
  await sees(page, "broken.png: the picture is damaged");
  await page.getByLabel("Text").fill("abc");
  await page.locator('[aria-invalid="true"]').waitFor();
});

test("barcode", "a label is read back with its checks and its spaces, and can be copied", async (page) => {
  await page.evaluate(() => void (navigator.clipboard.writeText = (text) => (globalThis.copied = text)));
  await page.getByLabel("Kind").selectOption("code39");
  await page.getByLabel("Checks to add").selectOption("1");
  await page.getByLabel("Text").fill("A  B");
  await page.getByAltText(/A barcode of A +B./).waitFor();
  await press(page, "Read it back");
  await press(page, "Copy A B");
  assert.equal(await page.evaluate(() => globalThis.copied), "A  B");
  assert.equal(await page.locator(".figures code").first().innerText(), "A  B");
  assert.equal(await page.getByText("guessed").count(), 0);
});

test("barcode", "every picture is read, past one that is damaged", async (page) => {
  const label = await downloaded(page, "Download PNG");
  const broken = Buffer.from("89504e470d0a1a0a0000", "hex");
  await drop(page, [textFile("a.png", label), textFile("b.png", broken), textFile("c.png", label)]);
  for (const text of ["a.png", "b.png: the picture is damaged", "c.png"]) await sees(page, text);
});

test("barcode", "a sheet is made, and each of its pages is read", async (page) => {
  await page.getByLabel("Labels", { exact: true }).fill("ONE\nTWO\n");
  await page.getByText("Column, paper and sizes").click();
  await page.getByLabel("Grid").fill("1x1");
  await sees(page, "2 labels on 2 pages");
  await drop(page, [textFile("labels.pdf", await downloaded(page, "Download PDF"))]);
  await sees(page, "2. Code 128, on page 2");
  assert.equal(await page.locator(".outlined .read").count(), 2);
});

test("barcode", "the camera looks until it sees a symbol, and then is turned off", async (page) => {
  const show = await fakeCamera(page);
  await press(page, "Use the camera");
  await sees(page, "Stop the camera");
  await show(exampleFile("barcode/labels.jpg").buffer);
  await page.getByAltText("The picture as the reader sees it: the camera").waitFor();
  assert.equal(await page.evaluate(() => globalThis.stream.getTracks()[0].readyState), "ended");
});
