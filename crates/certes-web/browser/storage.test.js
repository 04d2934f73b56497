// What the released page stored in a browser still opens whole.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { sees, settled, workbench } from "./workbench.js";

const test = workbench();
const STORED = JSON.parse(readFileSync(new URL("storage-v1.json", import.meta.url), "utf8"));

/** Runs in the page, and writes as the release did. */
async function store({ local, files }) {
  sessionStorage.clear();
  for (const [key, value] of Object.entries(local)) localStorage.setItem(key, JSON.stringify(value));
  const opening = indexedDB.open("certes.v1.files");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction("files", "readwrite");
  for (const [name, kept] of Object.entries(files)) transaction.objectStore("files").put(kept, name);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
}

test("barcode", "storage of version 1 opens in every view", async (page) => {
  const address = page.url().split("#")[0];
  const holdsText = async (view) => {
    await page.getByRole("link", { name: view }).click();
    await page.waitForFunction(
      (text) => [...document.querySelectorAll("textarea")].some((it) => it.value.trim() === text.trim()),
      STORED.local[`certes.v1.${view.toLowerCase()}`].text,
    );
    await settled(page);
  };
  await page.evaluate(store, STORED);
  await page.goto(address);
  await sees(page, "Check fuse");
  assert.equal(await page.getByRole("button", { name: "Dark" }).getAttribute("aria-pressed"), "true");
  await holdsText("Plan");
  await holdsText("Mines");
  await holdsText("Display");
  assert.equal(await page.getByLabel("Hours").inputValue(), "12");

  await page.getByRole("link", { name: "Guess" }).click();
  await sees(page, "2 secrets still possible");
  assert.equal(await page.getByRole("textbox", { name: "Next guess" }).inputValue(), "nig");

  await page.getByRole("link", { name: "Barcode" }).click();
  assert.equal(await page.getByLabel("Accept").inputValue(), "msi");
  assert.equal(await page.getByLabel("Text", { exact: true }).inputValue(), "PUMP-7");
});
