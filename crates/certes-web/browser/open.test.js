// One drop target takes any file.

import assert from "node:assert/strict";
import { drop, exampleFile, sees, textFile, workbench } from "./workbench.js";

const test = workbench();
const FILES = [
  ["Replay", "loss.rawvf", "mines/loss.rawvf"],
  ["Mines", "No cell in doubt", "mines/screenshot.png", "image/png"],
  ["Barcode", "labels.jpg", "barcode/labels.jpg", "image/jpeg"],
  ["Meter", "From meter.jpg", "display/meter.jpg", "image/jpeg"],
  ["Plan", "trees.tsv", "plan/trees.tsv"],
  ["Display", "Diagnosis", "display/tm1637.txt"],
  ["Mines", "No layout fits", "mines/wrong-flag.mine"],
  ["Rules", "Answer", "rules/rota.txt"],
];

test("guess", "each kind of file opens its view", async (page) => {
  for (const [view, text, name, type] of FILES) {
    await drop(page, [exampleFile(name, type)], "header");
    await page.getByRole("heading", { name: view, level: 1 }).waitFor();
    await sees(page, text);
  }
  await drop(page, [textFile("letter.doc", Buffer.from([0, 1, 2, 0, 255]))], "header");
  await sees(page, "No view can read letter.doc");
  assert.equal(await page.title(), "Rules · Certes");
});
