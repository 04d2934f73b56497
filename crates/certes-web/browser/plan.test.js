import assert from "node:assert/strict";
import { BROWSER, downloaded, drop, press, sees, textFile, workbench } from "./workbench.js";

const test = workbench();
const TABLE = "fault,lamp,fuse,meter\ncost,1,4,9\nnone,on,ok,a\nbulb,off,ok,b\nblown,off,open,c\n";

test("plan", "a table is walked through, replanned, folded and printed", async (page) => {
  await page.getByRole("textbox", { name: "Table" }).fill(TABLE);
  await press(page, "Example");
  await press(page, "Undo");
  await sees(page, "Check lamp");
  await press(page, /^off/);
  await sees(page, "Check fuse");
  await press(page, "Don’t know");
  await sees(page, "Check meter");
  await page.reload();
  await press(page, /^c /);
  await sees(page, "Identified");
  assert.equal(await page.locator(".question").textContent(), "blown");

  assert.equal(await page.locator(".hypothesis:visible").count(), 3);
  await page.locator(".tree summary", { hasText: "fuse" }).click();
  assert.equal(await page.locator(".hypothesis:visible").count(), 1);
  assert.match(String(await downloaded(page, "Save Graphviz")), /digraph/);
  // Firefox's driver cannot pretend to print.
  if (BROWSER === "firefox") return;
  await page.emulateMedia({ media: "print" });
  assert.match(await page.locator("main").innerText(), /^1.*lamp[^]*blown\s*$/);
});

test("plan", "names that look like HTML stay text", async (page) => {
  const names = ["<img src=x onerror=alert(1)>", "<script>alert(2)</script>"];
  await drop(page, [textFile("<i>.csv", `what,<b>test</b>\n${names[0]},<u>a\n${names[1]},&amp;\n`)]);
  await sees(page, names[0]);
  assert.deepEqual((await page.locator(".hypothesis").allTextContents()).sort(), names);
  await press(page, "<u>a");
  await sees(page, "<b>test</b>: <u>a");
  assert.equal(await page.locator("main :is(img, script, u, i)").count(), 0);
});

test("plan", "a ragged row is refused beside the table", async (page) => {
  await page.getByRole("textbox", { name: "Table" }).fill("what,a,b\nx,1,2\ny,1\nz,2,2\n");
  await page
    .locator(".field", { has: page.getByRole("textbox", { name: "Table" }) })
    .getByText("line 3")
    .waitFor();
});

test("plan", "a cell is edited in the grid, where its error is shown", async (page) => {
  const cell = (name) => page.getByRole("textbox", { name: `Cell ${name}` });
  const source = page.getByRole("textbox", { name: "Table" });
  await source.fill(TABLE.replaceAll(",", ";"));
  await cell("F2").waitFor({ state: "detached" });
  await cell("B2").fill("dear");
  await page.locator('.cells [aria-label="Cell B2"][aria-invalid="true"]').waitFor();
  await cell("B2").fill("1,5");
  await cell("B2").press("ArrowDown");
  await page.keyboard.press("End");
  await page.keyboard.type('; "lit"');
  await sees(page, 'on; "lit"');
  assert.match(await source.inputValue(), /^cost;1,5;4;9\nnone;"on; ""lit""";ok;a$/m);
  await press(page, "Add a row");
  await press(page, "Add a test");
  assert.equal(await cell("E6").inputValue(), "?");
});
