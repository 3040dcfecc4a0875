// Compiles the wasm modules and writes their bindings to build/wasm.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { output, root, run } from "./shell.js";

export const TARGET = "wasm32-unknown-unknown";

/** The page fetches `core` as soon as it has painted, and `readers` for the first file that is not UTF-8 text. */
export const MODULES = [
  { name: "core", crate: "latentable" },
  { name: "readers", crate: "latentable-readers" },
];

export function buildWasm() {
  if (!existsSync(output("rustc", ["--print", "target-libdir", "--target", TARGET]))) {
    run("rustup", ["target", "add", TARGET]);
  }
  const targetFolder = JSON.parse(output("cargo", ["metadata", "--no-deps", "--format-version=1"])).target_directory;
  // Without the remapping, the modules would hold the builder's folder names.
  const sources = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const remaps = [homedir(), output("rustc", ["--print", "sysroot"]), sources, root];
  const flags = ["-Ctarget-feature=+simd128", ...remaps.map((folder) => `--remap-path-prefix=${folder}=.`)];
  for (const { name, crate } of MODULES) {
    const options = ["--locked", "--lib", "--release", "--target", TARGET, "--crate-type", "cdylib"];
    run("cargo", ["rustc", "--package", crate, ...options], { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") });
    const compiled = join(targetFolder, TARGET, "release", `${crate.replace("-", "_")}.wasm`);
    const xtask = ["run", "--locked", "--quiet", "--profile", "tool", "--package", "xtask", "--"];
    run("cargo", [...xtask, compiled, join("build", "wasm"), name]);
  }
}
