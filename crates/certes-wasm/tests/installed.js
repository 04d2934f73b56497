// The packed tarball, installed in a new folder outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const FOLDER = mkdtempSync(path.join(tmpdir(), "certes-"));
process.on("exit", () => rmSync(FOLDER, { recursive: true }));

const built = path.join(ROOT, "target/web");
const tarball = readdirSync(built).find((name) => name.endsWith(".tgz"));
writeFileSync(path.join(FOLDER, "package.json"), '{"type": "module"}');
execFileSync("npm", ["install", "--offline", "--no-audit", path.join(built, tarball)], { cwd: FOLDER });
writeFileSync(path.join(FOLDER, "entry.js"), 'export * from "certes";');

export const certes = await import(pathToFileURL(path.join(FOLDER, "entry.js")));
