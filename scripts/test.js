// Builds everything, then runs every check and test.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { findBrowser } from "./browsers.js";
import { output, root, run } from "./shell.js";
import { TARGET } from "./wasm.js";

run(process.execPath, [join("scripts", "build.js")]);

if (!output("cargo", ["fmt", "--version"]) || !output("cargo", ["clippy", "--version"])) {
  run("rustup", ["component", "add", "rustfmt", "clippy"]);
}
run("cargo", ["fmt", "--all", "--check"]);
run("biome", ["ci", "--error-on-warnings"]);
run("tsc", []);
run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"]);
run("cargo", ["clippy", "--locked", "--target", TARGET, "--", "-D", "warnings"]);
run("cargo", ["test", "--locked", "--workspace", "--exclude", "xtask"]);

const browsers = { CHROME: await findBrowser("chrome"), FIREFOX: await findBrowser("firefox") };
const folder = join("tests", "product");
const tests = readdirSync(join(root, folder)).filter((name) => name.endsWith(".test.js"));
run(
  process.execPath,
  ["--test", "--test-reporter=spec", "--test-concurrency=1", ...tests.map((name) => join(folder, name))],
  browsers,
);
