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
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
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
