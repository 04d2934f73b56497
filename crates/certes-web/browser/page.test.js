// What every view owes its users, at both widths and in both themes.

import assert from "node:assert/strict";
import { assertAccessible, PHONE, press, settled, VIEWS, workbench } from "./workbench.js";

const test = workbench();

for (const view of VIEWS) {
  test(view, "starts on a working example and is accessible in both themes", async (page) => {
    assert.deepEqual(await page.locator(".error:visible").allTextContents(), []);
    await assertAccessible(page);
    await press(page, "Dark");
    await assertAccessible(page);
  });

  const fits = async (page) => {
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.width);
  };
  test(view, "fits a phone", fits, { viewport: PHONE });
}

test("mines", "the theme and the view outlast a reload", async (page) => {
  await press(page, "Dark");
  await page.getByRole("link", { name: "Plan" }).press("Enter");
  await page.getByRole("heading", { name: "Best plan" }).waitFor();
  await page.goto(page.url().split("#")[0]);
  await settled(page);
  assert.equal(await page.title(), "Plan · Certes");
  assert.equal(await page.getByRole("button", { name: "Dark" }).getAttribute("aria-pressed"), "true");
});

test("mines", "a position is studied, changed and restored by keyboard alone", async (page) => {
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 60; presses++) {
      await page.keyboard.press("Tab");
      if (await page.evaluate((it) => document.activeElement.matches(it), selector)) return;
    }
    assert.fail(`Tab never reaches ${selector}`);
  };
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
  await page.getByLabel("Position as text").fill("3x2x2\n###\n121");
  await page.getByRole("gridcell", { name: "(0,1) proved safe" }).waitFor();
  await page.getByRole("link", { name: "Mines" }).focus();
  await tabTo(".minefield td");
  await page.keyboard.press("f");
  await page.getByRole("gridcell", { name: "(0,0) flag" }).waitFor();
  await page.keyboard.press("Control+z");
  await page.getByRole("gridcell", { name: "(0,0) proved mine" }).waitFor();
  await page.keyboard.press("ArrowRight");
  assert.match(await focused(), /^\(0,1\) proved safe/);
  await page.keyboard.press("Enter");
  await page.getByText("(0,1) is safe").first().waitFor();
});
