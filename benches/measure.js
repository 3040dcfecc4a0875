// Times the built command, and the peers that are installed.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../scripts/shell.js";

export const PYTHON = process.env.PYTHON ?? "python3";
const RSCRIPT = process.env.RSCRIPT ?? "Rscript";
const ONE_THREAD = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
const REPORT_MEMORY = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

/** @typedef {{ seconds: number, wall: number, megabytes: number, logLikelihood?: number, bic?: number }} Timing */

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/**
 * `seconds` is the analysis alone, with the JIT compiler's warm-up; `wall` adds starting Node and reading the file.
 * @param {string[]} args
 * @returns {Timing}
 */
export function timeCommand(...args) {
  const start = performance.now();
  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    ["--import", REPORT_MEMORY, join(root, "build", "bin", "latentable.js"), ...args],
    { encoding: "utf8", maxBuffer: 2 ** 30 },
  );
  const wall = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(stderr);
  const { seconds, fits, recommended } =
    args[0] === "run" ? JSON.parse(stdout) : { seconds: wall, fits: [], recommended: 0 };
  const { logLikelihood, bic } = fits?.[recommended] ?? {};
  return { seconds, wall, megabytes: Number(stderr) / 1024, logLikelihood, bic };
}

/**
 * The median of some runs, each in a new process.
 * @param {string} file
 * @param {object} settings
 */
export function timeFirstRuns(file, settings, runs = 3) {
  const timings = Array.from({ length: runs }, () => timeCommand("run", file, "--settings", JSON.stringify(settings)));
  return /** @type {Timing} */ (timings.toSorted((a, b) => a.seconds - b.seconds)[runs >> 1]);
}

/**
 * Nothing if the peer is not installed.
 * @param {string} script
 * @param {(string | number)[]} args
 * @returns {{ peer: string, seconds: number, loglik?: number, bic?: number } | undefined}
 */
export function timePeer(script, ...args) {
  const program = script.endsWith(".R") ? RSCRIPT : PYTHON;
  const { stdout, status } = spawnSync(program, [join(root, "benches", "peers", script), ...args.map(String)], {
    encoding: "utf8",
    env: ONE_THREAD,
  });
  return status === 0 ? JSON.parse(stdout.trim().split("\n").at(-1) ?? "") : undefined;
}

/** @param {(string | number | undefined)[]} cells */
export function printRow(...cells) {
  const shown = cells.map((cell) => (typeof cell === "number" ? Number(cell.toPrecision(3)) : (cell ?? "")));
  console.log(`| ${shown.join(" | ")} |`);
}

/** @param {string[]} titles */
export function printHeader(...titles) {
  console.log();
  printRow(...titles);
  printRow(...titles.map(() => "---"));
}
