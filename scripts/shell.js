// Runs the project's tools from its root. These scripts are plain JavaScript because they run before anything is installed.

import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const env = { ...process.env, PATH: [join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter) };

/**
 * Whether the command succeeded.
 * @param {string} command
 * @param {string[]} args
 * @param {Record<string, string>} variables
 */
export function attempt(command, args, variables = {}) {
  // On Windows npm and its tools are batch files, which only a shell can start.
  const shell = process.platform === "win32" && !["cargo", "rustup", process.execPath].includes(command);
  return spawnSync(command, args, { cwd: root, stdio: "inherit", shell, env: { ...env, ...variables } }).status === 0;
}

/**
 * Ends the script if the command fails.
 * @param {string} command
 * @param {string[]} args
 * @param {Record<string, string>} variables
 */
export function run(command, args, variables = {}) {
  if (!attempt(command, args, variables)) {
    console.error(`Failed: ${command} ${args.join(" ")}`);
    process.exit(1);
  }
}

/**
 * What the command prints, or nothing if it cannot be run.
 * @param {string} command
 * @param {string[]} args
 */
export function output(command, args) {
  return spawnSync(command, args, { cwd: root, encoding: "utf8", env, maxBuffer: Infinity }).stdout?.trim() ?? "";
}
