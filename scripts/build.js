// Installs what is missing, and writes the site to dist/ and the command to build/bin/.

import { chmodSync, copyFileSync, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeNotices } from "./notices.js";
import { root, run } from "./shell.js";
import { buildWasm } from "./wasm.js";

const installed = join(root, "node_modules", ".package-lock.json");
const lock = join(root, "package-lock.json");
if (
  !existsSync(join(root, "node_modules", "vite")) ||
  (existsSync(installed) && statSync(lock).mtimeMs > statSync(installed).mtimeMs)
) {
  // Without --ignore-scripts, npm would run this script again.
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-global"]);
}

buildWasm();
for (const mode of ["hosted", "offline", "command"]) {
  run("vite", ["build", "--mode", mode]);
}
writeNotices();
for (const name of ["core_bg.wasm", "readers_bg.wasm"]) {
  copyFileSync(join(root, "build", "wasm", name), join(root, "build", "bin", name));
}
chmodSync(join(root, "build", "bin", "latentable.js"), 0o755);
