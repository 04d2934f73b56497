import assert from "node:assert/strict";
import { downloaded, drop, sees, textFile, workbench } from "./workbench.js";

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
