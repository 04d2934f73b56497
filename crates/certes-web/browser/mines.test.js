import assert from "node:assert/strict";
import {
  assertAccessible,
  drop,
  exampleFile,
  press,
  sees,
  settled,
  textFile,
  workbench,
} from "./workbench.js";

const test = workbench();
const cell = (page, label) => page.getByRole("gridcell", { name: label });
const source = (page) => page.getByLabel("Position as text");

test("mines", "a pasted position is analysed, and a picked cell shows its proof", async (page) => {
  await source(page).fill("3x2x2\n###\n121");
  await cell(page, "(0,1) proved safe, best move").click();
  await sees(page, "(0,1) is safe");
  assert.ok((await cell(page, "a clue for step 1").count()) > 0);
  await assertAccessible(page);
});

test("mines", "drawing by keyboard makes a clash, which is marked and undone", async (page) => {
  await drop(page, [textFile("game.mine", "3x2x2\r\nHHH\r\n121\r\n")]);
  await cell(page, "(0,0) proved mine").waitFor();
  await page.getByLabel("Draw", { exact: true }).check();
  await cell(page, "(0,0)").focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("4");
  await cell(page, "(1,0) 4, clashes").waitFor();
  await sees(page, "No layout fits");
  await assertAccessible(page);
  await press(page, "Apply");
  await cell(page, "(0,0) proved mine").waitFor();
  await press(page, "Undo");
  await page.reload();
  await cell(page, "(1,0) 4, clashes").click({ button: "right" });
  await cell(page, "(1,0) flag").waitFor();
  await press(page, "Undo");
  await cell(page, "(1,0) 4, clashes").waitFor();
});

test("mines", "an error stands beside the text that caused it", async (page) => {
  await source(page).fill("3x2x1\n1##\n1!#");
  await page
    .locator(".field", { has: source(page) })
    .getByText("line 3")
    .waitFor();
  assert.equal(await source(page).getAttribute("aria-invalid"), "true");
  assert.equal(await page.locator(".minefield .safe").count(), 0);
});

test("mines", "a game opens on a zero and outlasts a reload, and the position outlasts it", async (page) => {
  const studied = await source(page).inputValue();
  await page.getByLabel("Play", { exact: true }).check();
  await page.waitForFunction(() => document.querySelectorAll(".minefield td").length === 256);
  await cell(page, "(8,8)").click();
  await cell(page, "(8,8) 0").waitFor();
  const before = await source(page).inputValue();
  await page.reload();
  await cell(page, "(8,8) 0").waitFor();
  assert.equal(await source(page).inputValue(), before);
  await page.getByLabel("Study", { exact: true }).check();
  assert.equal(await source(page).inputValue(), studied);
});

test("mines", "a first click shows no risk, and a lost game shows its mines", async (page) => {
  await page.getByLabel("Play", { exact: true }).check();
  await sees(page, "The first click is always safe");
  assert.equal(await page.locator(".minefield .chance").count(), 0);
  const game = { size: "9x9x10", seed: 7, clicks: [[4, 4]], flags: [] };
  await page.evaluate(
    (game) => sessionStorage.setItem("certes.v1.mines", JSON.stringify({ mode: "play", game })),
    game,
  );
  await page.reload();
  await cell(page, "proved mine").first().click();
  await sees(page, "Lost");
  assert.equal(await page.locator(".minefield :is(.mine, .exploded)").count(), 10);
});

test("mines", "a flag shows its verdict, and a board with no total says what chances need", async (page) => {
  await page.getByLabel("Trust flags").uncheck();
  await source(page).fill("3x2\nF##\n121");
  await cell(page, "(0,0) flag, proved mine").waitFor();
  await sees(page, "Chances need the number of mines");
  await settled(page);
});

test("mines", "a screenshot is read, and its cells in doubt are put right", async (page) => {
  const read = { board: "3x2x2\n###\n1#1\n", doubtful: [[1, 1]], notes: [] };
  await drop(page, [exampleFile("mines/screenshot.png")]);
  await sees(page, "No cell in doubt");
  await page.getByAltText("The screenshot: screenshot.png").waitFor();
  await settled(page);
  await page.route("**/page/board?*", (route) => route.fulfill({ json: read }));
  await drop(page, [exampleFile("mines/screenshot.png")]);
  await page.getByRole("gridcell", { name: /^\(1,1\).*in doubt/ }).waitFor();
  await page.getByLabel("Cell (1,1)").selectOption("2");
  await page.getByRole("gridcell", { name: "(0,1) proved safe" }).waitFor();
  await press(page, "Undo");
  await sees(page, "1 cell in doubt");
});

test("mines", "a game with no guessing is won by proved moves alone", async (page) => {
  await page.getByLabel("Play", { exact: true }).check();
  await page.getByLabel("Beginner").check();
  await page.getByLabel("No guessing").check();
  await page.waitForFunction(() => document.querySelectorAll(".minefield .covered").length === 81);
  await page.getByRole("gridcell", { name: "(0,0)" }).click();
  const [won, safe] = [page.getByText("Won"), page.locator(".minefield:not([inert]) .safe").first()];
  for (await won.or(safe).first().waitFor(); !(await won.isVisible()); await won.or(safe).first().waitFor()) {
    const [name] =
      (await safe.getAttribute("aria-label", { timeout: 500 }).catch(() => ""))?.split(" ") ?? [];
    if (name) await page.getByRole("gridcell", { name }).click();
  }
  assert.equal(await page.locator(".minefield .covered").count(), 10);
});
