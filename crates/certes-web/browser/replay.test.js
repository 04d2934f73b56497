import assert from "node:assert/strict";
import { drop, press, sees, textFile, workbench } from "./workbench.js";

const test = workbench();

test("replay", "the loss is shown first, and the timeline moves by keyboard", async (page) => {
  await sees(page, "It was a mine");
  const timeline = page.getByLabel("Timeline");
  await timeline.press("Home");
  await sees(page, "The first click");
  assert.equal(await page.locator(".minefield .open").count(), 0);
  await timeline.press("ArrowRight");
  await sees(page, "Move 2, at");
  assert.ok((await page.locator(".minefield .open").count()) > 0);
  await timeline.press("End");
  await page.locator(".minefield .exploded").waitFor();
});

test("replay", "a damaged file is refused, and Undo brings the game back", async (page) => {
  await drop(page, [textFile("cut.avf", "nothing")]);
  await page.getByRole("alert").getByText("cut.avf").waitFor();
  assert.equal(await page.getByLabel("Timeline").isVisible(), false);
  await press(page, "Undo");
  await sees(page, "It was a mine");
});
