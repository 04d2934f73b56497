// Compiles the WebAssembly modules.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const TARGET = "wasm32-unknown-unknown";
/** The oldest Rust of which conda-forge has the target. */
const CONDA_RUST = "rust=1.96";

/**
 * @param {string} program
 * @param {string[]} words
 * @param {NodeJS.ProcessEnv} [env]
 */
function run(program, words, env) {
  execFileSync(program, words, { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } });
}

/** @returns {NodeJS.ProcessEnv} what makes Cargo use a compiler with the target, which is installed if need be */
function compiler() {
  const library = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET], {
    encoding: "utf8",
  });
  if (existsSync(library.trim())) return {};
  if (spawnSync("micromamba", ["--version"]).error) {
    run("rustup", ["target", "add", TARGET]);
    return {};
  }
  const prefix = path.join(ROOT, "target/wasm-rust");
  const packages = [CONDA_RUST, `rust-std-${TARGET}`];
  if (!existsSync(prefix))
    run("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", ...packages]);
  return { RUSTC: path.join(prefix, "bin/rustc") };
}

/**
 * Writes `NAME.js` and `NAME_bg.wasm` for each feature of the crate.
 * @param {string[]} features
 * @param {string} folder
 */
export function compile(features, folder) {
  const env = { ...compiler(), CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128" };
  const builds = path.join(ROOT, "target/wasm-build");
  const common = ["--locked", "-p", "certes-wasm", "--target-dir", builds];
  const binder = ["--profile", "bind", "--features", "bind", "--bin", "bind"];
  for (const feature of features) {
    run(
      "cargo",
      ["build", ...common, "--lib", "--profile", "wasm", "--target", TARGET, "--features", feature],
      env,
    );
    const built = path.join(builds, TARGET, "wasm/certes_wasm.wasm");
    run("cargo", ["run", "-q", ...common, ...binder, built, folder, feature], env);
  }
}
