import assert from "node:assert/strict";
import { assertAccessible, press, sees, settled, textFile, workbench } from "./workbench.js";

const test = workbench();

test("guess", "Wordle is played on a loaded list by clicking tiles", async (page) => {
  await press(page, "New game");
  await page
    .getByLabel("list of answers")
    .setInputFiles(textFile("mine.txt", "LIGHT\r\nnight\r\nsight\r\nplant\r\n"));
  await sees(page, "4 secrets still possible");
  const entry = page.getByRole("textbox", { name: "Next guess" });
  await entry.fill("ligh");
  await press(page, "Add move");
  await page.locator("[aria-invalid=true]").waitFor();
  assert.equal(await entry.inputValue(), "ligh");
  await entry.fill("light");
  for (const letter of [2, 2, 3, 3, 4, 4, 5, 5]) await press(page, `Next guess, letter ${letter}`);
  await press(page, "Add move");
  await sees(page, "2 secrets still possible");
  await page.reload();
  await sees(page, "2 secrets still possible");
  assert.deepEqual(await page.locator(".candidates li").allTextContents(), ["night", "sight"]);

  await press(page, "Guess 1, letter 1");
  await sees(page, "The replies contradict each other");
  await assertAccessible(page);
  await press(page, "Undo");
  await sees(page, "2 secrets still possible");
});

test("guess", "Mastermind and Chess960 have boards of their own", async (page) => {
  await page.getByLabel("Mastermind").check();
  await page.getByLabel("Guess 1, white").selectOption("0");
  await page.getByLabel("Guess 1, black").selectOption("0");
  await sees(page, "81 secrets still possible");
  await assertAccessible(page);
  await page.getByLabel("Chess960").check();
  await page.getByLabel("Guess 1, match").selectOption("8");
  await sees(page, "Solved");
  await assertAccessible(page);
});

test("guess", "a long search is stopped by its button, and cancelled by a newer edit", async (page) => {
  await page.getByLabel("Mastermind").check();
  await page.getByLabel("Pegs").selectOption("5");
  await page.getByLabel("Colours").selectOption("8");
  await sees(page, "32,768 secrets still possible");

  await press(page, "Think longer");
  await page.getByRole("progressbar").waitFor();
  await press(page, "Stop");
  await settled(page);
  await sees(page, "The best found, not proved");

  const [older] = await Promise.all([page.waitForRequest(/guess\/next/), press(page, "Think longer")]);
  await page.getByRole("progressbar").waitFor();
  await page.getByLabel("Pegs").selectOption("2");
  await sees(page, "64 secrets still possible");
  const job = new URL(older.url()).searchParams.get("job");
  assert.equal(await page.evaluate(async (job) => (await fetch(`/api/v1/jobs/${job}`)).status, job), 404);
});

test(
  "guess",
  "a word keeps its colours as it is edited, and a double click removes one row",
  async (page) => {
    const entry = page.getByRole("textbox", { name: "Next guess" });
    await entry.fill("maß ");
    assert.equal(await page.locator(".draft .tile:enabled").count(), 3);
    await entry.fill("slot");
    await press(page, "Next guess, letter 2");
    await entry.fill("sloth ");
    await press(page, "Add move");
    await page.getByRole("button", { name: "Guess 2, letter 2, L: elsewhere" }).waitFor();
    await settled(page);
    await page.getByRole("button", { name: "Remove Guess 1" }).dblclick();
    await page.getByRole("button", { name: "Guess 1, letter 1, S" }).waitFor();
  },
);

test("guess", "a game is reviewed, and a new move takes the review away", async (page) => {
  await page.getByLabel("Mastermind").check();
  await press(page, "Review the game");
  const row = page.getByRole("group", { name: "Each move" }).getByRole("row").last();
  assert.match(await row.innerText(), /^1123\s+1,296 → 230\s+1123\s+0\.00/);
  await press(page, "New game");
  assert.equal(await row.count(), 0);
});
