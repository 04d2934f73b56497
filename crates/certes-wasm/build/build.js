// Builds the npm package and the static workbench, in `target/web`.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "../js/engine.js";
import { subjectModule } from "./subjects.js";
import { compile, ROOT } from "./toolchain.js";

/** Each subject's modules, by the features that make them. */
const SUBJECTS = {
  barcode: { main: "barcode", scan: "scan", larger: "pdf" },
  display: { main: "display" },
  guess: { main: "guess" },
  mines: { main: "mines", larger: "screenshots" },
  plan: { main: "plan" },
  rules: { main: "rules" },
};
const NAMES = Object.keys(SUBJECTS);
const NOTICES = ["LICENSE-MIT", "LICENSE-APACHE", "crates/certes-guess/src/word_list/SCOWL-NOTICE.txt"];
/** What the server's header says, as far as a page can say it of itself. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' blob:; " +
  "media-src blob:; connect-src 'self' blob:; base-uri 'none'; form-action 'none'";

const OUTPUT = path.join(ROOT, "target/web");
const [PACKAGE, PAGE] = [path.join(OUTPUT, "package"), path.join(OUTPUT, "page")];

/** @type {(from: string, to: string) => void} */
const copy = (from, to) => cpSync(path.resolve(ROOT, from), to, { recursive: true });

/**
 * @param {string} file
 * @param {string} old
 * @param {string} text
 */
function replaceIn(file, old, text) {
  const content = readFileSync(file, "utf8");
  if (!content.includes(old)) throw new Error(`${file} lacks ${old}`);
  writeFileSync(file, content.replace(old, text));
}

/**
 * @param {Record<string, string>} names
 * @returns {string} a list of those modules, in the forms that bundlers recognise
 */
function moduleList(names) {
  /** @type {(named: [string, string]) => string} */
  const entry = ([role, name]) =>
    `${role}: { bindings: () => import("./${name}.js"), binary: new URL("./${name}_bg.wasm", import.meta.url) }`;
  return `export default { ${Object.entries(names).map(entry)} };\n`;
}

async function buildPackage() {
  copy("crates/certes-wasm/js", path.join(PACKAGE, "js"));
  copy("docs/javascript.md", path.join(PACKAGE, "README.md"));
  compile(Object.values(SUBJECTS).flatMap(Object.values), path.join(PACKAGE, "wasm"));
  let index = "";
  for (const [subject, names] of Object.entries(SUBJECTS)) {
    const list = path.join(PACKAGE, `wasm/${subject}-modules.js`);
    writeFileSync(list, moduleList(names));
    const modules = (await import(pathToFileURL(list).href)).default;
    const { reports } = await run(modules, "page/operations", "{}", {});
    const { code, types } = await subjectModule(subject, JSON.parse(reports[0]).operations);
    writeFileSync(path.join(PACKAGE, `${subject}.js`), code);
    writeFileSync(path.join(PACKAGE, `${subject}.d.ts`), types);
    index += `export * as ${subject} from "./${subject}.js";\n`;
  }
  writeFileSync(path.join(PACKAGE, "index.js"), `${index}export { CertesError } from "./js/operation.js";\n`);
  writeFileSync(path.join(PACKAGE, "index.d.ts"), `${index}export * from "./js/common.js";\n`);
  execFileSync("npm", ["pack", "--silent", PACKAGE], { cwd: OUTPUT, shell: process.platform === "win32" });
}

function writeManifest() {
  const cargo = execFileSync("cargo", ["metadata", "--no-deps", "--format-version", "1"], { cwd: ROOT });
  const crates = /** @type {Record<string, string>[]} */ (JSON.parse(String(cargo)).packages);
  const { name, version, description, license } = crates.filter((crate) => crate.name === "certes")[0];
  const exports = Object.fromEntries([[".", "./index.js"], ...NAMES.map((it) => [`./${it}`, `./${it}.js`])]);
  const manifest = { name, version, description, license, type: "module", exports, types: "index.d.ts" };
  const more = { sideEffects: false, engines: { node: ">=20.16" } };
  writeFileSync(path.join(PACKAGE, "package.json"), JSON.stringify({ ...manifest, ...more }, null, 2));
}

/** The server's page, with the other transport. */
function buildPage() {
  copy("crates/certes-web/assets", PAGE);
  copy("crates/certes-wasm/page", path.join(PAGE, "engine/page"));
  for (const part of ["js/engine.js", "wasm"])
    copy(path.join(PACKAGE, part), path.join(PAGE, "engine", part));
  for (const unused of ["scan.js", "scan_bg.wasm"]) rmSync(path.join(PAGE, "engine/wasm", unused));
  writeFileSync(path.join(PAGE, "lib/transport.js"), 'export * from "../engine/page/transport.js";\n');
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`;
  replaceIn(path.join(PAGE, "index.html"), "<title>", `${policy}\n    <title>`);

  const offline = path.join(PAGE, "offline.js");
  renameSync(path.join(PAGE, "engine/page/offline.js"), offline);
  const all = readdirSync(PAGE, { recursive: true, encoding: "utf8" }).sort();
  const files = all.filter((file) => statSync(path.join(PAGE, file)).isFile());
  const hash = files.reduce(
    (hash, file) => hash.update(readFileSync(path.join(PAGE, file))),
    createHash("sha256"),
  );
  const addresses = ["./", ...files.map((file) => file.replaceAll(path.sep, "/"))];
  replaceIn(offline, 'VERSION = ""', `VERSION = "${hash.digest("hex").slice(0, 16)}"`);
  replaceIn(offline, 'FILES = [""]', `FILES = ${JSON.stringify(addresses)}`);
}

rmSync(OUTPUT, { recursive: true, force: true });
mkdirSync(PACKAGE, { recursive: true });
writeManifest();
for (const notice of NOTICES) copy(notice, path.join(PACKAGE, path.basename(notice)));
await buildPackage();
buildPage();
for (const notice of NOTICES) copy(notice, path.join(PAGE, path.basename(notice)));
console.log(`The npm package and the static workbench are in ${OUTPUT}`);
