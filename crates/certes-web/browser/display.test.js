import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { assertAccessible, downloaded, drop, press, ROOT, sees, textFile, workbench } from "./workbench.js";

const test = workbench();
const log = (page) => page.getByLabel("Log", { exact: true });

test("display", "a clicked segment edits the log, and a repair takes it back", async (page) => {
  const before = await log(page).inputValue();
  await press(page, "Frame 2");
  await page.getByRole("button", { name: "digit 1 segment b: lit" }).press("Enter");
  await sees(page, "No stuck segments explain this log");
  await sees(page, "Frame 2: hour tens b dark");
  assert.equal((await log(page).inputValue()).split("\n")[3].slice(0, 7), "0010000");
  await assertAccessible(page);
  await press(page, "Apply");
  await sees(page, "True reading, proved");
  assert.equal(await log(page).inputValue(), before);
  assert.match(String(await downloaded(page, "Save as SVG")), /<svg/);
});

test("display", "a pasted log of bytes is diagnosed, and an error names its line", async (page) => {
  await log(page).fill("06 DB 4F 66\n06 DB 4F 6D\n06 DB 4F 7D\n");
  await sees(page, "12:36");
  await log(page).fill("06 DB 4F 66\n06 DB 4F ZZ\n");
  await page
    .locator(".field", { has: log(page) })
    .getByText("line 2")
    .waitFor();
});

test("display", "camera frames are read, and outlast a reload", async (page) => {
  const folder = path.join(ROOT, "examples/display/clock-frames");
  const frames = readdirSync(folder).map((name) => textFile(name, readFileSync(path.join(folder, name))));
  const typed = "06 DB 4F 66\n06 DB 4F 6D\n";
  await log(page).fill(typed);
  await page.locator("input[type=file]").setInputFiles(frames);
  await sees(page, "What was sampled");
  await page.getByLabel("Crop").fill("0,0,20,20");
  await sees(page, "Nothing read");
  for (let step = 0; step < 2; step++) await press(page, "Undo");
  assert.equal(await log(page).inputValue(), typed);
  await page.locator("input[type=file]").setInputFiles(frames.toReversed());
  await sees(page, "What was sampled");
  await sees(page, "True reading, proved");
  assert.equal((await log(page).inputValue()).trim().split("\n").length, frames.length);
  await page.reload();
  await sees(page, "What was sampled");
});

test("display", "a log with commas and comments is edited where the library read it", async (page) => {
  const rows = ["0110000, 1101101, 11, 1111001, 0110011", "0110000, 1101101, 11, 1111001, 1011011 # 0110000"];
  await log(page).fill(rows.join("\n"));
  await sees(page, "12:35");
  await press(page, "Frame 1");
  await press(page, "digit 2 segment c: dark");
  const unseen = page.getByRole("button", { name: "digit 2 segment c: unseen" });
  assert.ok((await unseen.boundingBox()).height > 10);
  assert.equal(await log(page).inputValue(), `${rows[0]}\n${rows[1].replace("1101101", "11?1101")}`);
});

test("display", "a new log starts without the last one's options", async (page) => {
  await page.getByLabel("Hours").selectOption("12");
  await drop(page, [textFile("new.txt", "06 CF 4F 66\n06 CF 4F 6D\n")]);
  await sees(page, "13:35");
  assert.equal(await page.getByLabel("Hours").inputValue(), "");
  await press(page, "Empty frames");
  await page.getByRole("button", { name: "digit 1 segment a: dark" }).waitFor();
});

test("display", "one photograph is read, sign and all", async (page) => {
  await page.locator("input[type=file]").setInputFiles(path.join(ROOT, "examples/display/meter.jpg"));
  await sees(page, "-12.75");
  await assertAccessible(page);
});
