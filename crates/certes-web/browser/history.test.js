// Each view has one history, files included, and each tab its own work.

import assert from "node:assert/strict";
import { drop, press, sees, settled, textFile, workbench } from "./workbench.js";

const test = workbench();
const table = (test) =>
  textFile(`${test}.csv`, `fault,${test},fuse\ncost,1,9\na,on,ok\nb,off,ok\nc,off,open\n`);

test("plan", "opening a file and walking its plan are steps like any other", async (page) => {
  await drop(page, [table("lamp")]);
  await press(page, /^off/);
  await sees(page, "Check fuse");
  await page.getByLabel("Least at worst").check();
  await press(page, "Undo");
  await sees(page, "lamp: off");
  await sees(page, "lamp.csv");
  await press(page, "Undo");
  await sees(page, "Check lamp");
  await page.keyboard.press("Control+z");
  await page.getByRole("textbox", { name: "Table" }).waitFor();
  await press(page, "Redo");
  await page.keyboard.press("Control+Shift+z");
  await sees(page, "lamp: off");
  await sees(page, "lamp.csv");
});

test("plan", "two tabs keep their own work, and a new one starts from the latest", async (page) => {
  await drop(page, [table("lamp")]);
  await sees(page, "Check lamp");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await sees(other, "Check lamp");
  await drop(other, [table("horn")]);
  await sees(other, "Check horn");
  for (const tab of [page, other]) await tab.reload();
  await sees(page, "Check lamp");
  await sees(other, "Check horn");
});

test("mines", "Back returns to the view that an address with no name showed", async (page) => {
  await page.goto(page.url().split("#")[0]);
  await page.getByRole("link", { name: "Rules" }).click();
  await settled(page);
  await page.goBack();
  await page.getByRole("heading", { name: "Mines" }).waitFor();
});

test("display", "the focus outlasts a redraw", async (page) => {
  await page.getByLabel("Hours").focus();
  await page.keyboard.press("ArrowDown");
  await settled(page);
  await page.keyboard.press("ArrowDown");
  assert.equal(await page.getByLabel("Hours").inputValue(), "12");
});
