// An answer belongs to the input that produced it, however slowly the next one comes, or if it never does.

import assert from "node:assert/strict";
import { delay, press, sees, settled, workbench } from "./workbench.js";

const test = workbench();
const cell = (page, label) => page.getByRole("gridcell", { name: label });
const source = (page) => page.getByLabel("Position as text");
const goAway = (page) => page.route(/\/(api|examples)\//, (route) => route.abort());

test("mines", "a new board and its edits show while its analysis is awaited", async (page) => {
  const release = await delay(page, "mines/solve");
  await source(page).fill("3x2x2\n###\n121");
  await page.waitForFunction(() => document.querySelectorAll(".minefield td").length === 6);
  assert.equal(await page.locator(".minefield :is(.safe, .mine, .chance)").count(), 0);
  await page.locator(".stale", { hasText: "Proved safe" }).waitFor();
  await page.getByRole("progressbar").waitFor();
  await cell(page, "(0,0) hidden").click({ button: "right" });
  await cell(page, "(0,0) flag").waitFor();
  assert.equal(await source(page).inputValue(), "3x2x2\nF##\n121\n");
  release();
  await cell(page, "(0,1) proved safe").waitFor();
});

test("mines", "text that was refused is not replaced by the drawing tools", async (page) => {
  await page.getByLabel("Draw", { exact: true }).check();
  await source(page).fill("3x2x1\n1!#");
  await page.reload();
  await sees(page, "line 2");
  await page.getByText("Clear").click({ force: true });
  assert.equal(await source(page).inputValue(), "3x2x1\n1!#");
});

test("mines", "a click that got no answer is not played later", async (page) => {
  await page.getByLabel("Play", { exact: true }).check();
  await sees(page, "The first click is always safe");
  await goAway(page);
  await cell(page, "(8,8)").click();
  await sees(page, "The server does not answer");
  await page.waitForFunction(() => JSON.parse(sessionStorage["certes.v1.mines"]).game.clicks.length === 0);
  await page.unrouteAll();
  await press(page, "Try again");
  await page.getByText("The server does not answer").waitFor({ state: "hidden" });
  assert.equal(await page.locator(".minefield .open").count(), 0);
});

test("plan", "the old key cannot be printed once the table has changed", async (page) => {
  await page.evaluate(() => (globalThis.print = () => (globalThis.printed = true)));
  const release = await delay(page, "plan/solve");
  await page.getByRole("textbox", { name: "Table" }).fill("fault,lamp\nnone,on\nbulb,off\n");
  await press(page, "Print the key");
  assert.equal(await page.evaluate(() => globalThis.printed), undefined);
  assert.equal(await page.locator(".key").textContent(), "");
  release();
  await sees(page, "Check lamp");
  await press(page, "Print the key");
  assert.equal(await page.evaluate(() => globalThis.printed), true);
});

test("mines", "a view that was opened while the server was away can be tried again", async (page) => {
  await goAway(page);
  await page.getByRole("link", { name: "Plan" }).click();
  await sees(page, "The server does not answer");
  await page.unrouteAll();
  await press(page, "Try again");
  await settled(page);
  await sees(page, "Best plan");
});

test("guess", "a message points at a control, and not at a flag", async (page) => {
  const error = "the list is short (give `--answers`)";
  await page.route("**/guess/next?*", (route) => route.fulfill({ json: { outcome: "invalid", error } }));
  await press(page, "New game");
  await page.getByRole("alert").getByRole("button", { name: "list of answers" }).click();
  assert.equal(await page.evaluate(() => document.activeElement.type), "file");
});

test("barcode", "a file that is too large says so", async (page) => {
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(50 << 20)], "large.png"));
    document.querySelector(".view").dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await sees(page, "That is 50 MiB");
});
