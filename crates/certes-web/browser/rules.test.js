import { assertAccessible, sees, workbench } from "./workbench.js";

const test = workbench();

test("rules", "a puzzle is solved with its proof, and a clash is shown by its lines", async (page) => {
  const rules = page.getByRole("textbox", { name: "Rules" });
  await rules.fill("exactly 2 of ann bob cy\nat most 1 of ann bob");
  await page.getByRole("row", { name: /cy.*proved true/ }).waitFor();
  await page.getByRole("heading", { name: "Why" }).waitFor();
  await rules.fill("all of a b\nnone of b c");
  await sees(page, "Line 2: none of b c");
  await assertAccessible(page);
});
