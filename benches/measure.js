// Times the built command, and the peers that are installed.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../scripts/shell.js";

export const PYTHON = process.env.PYTHON ?? "python3";
const RSCRIPT = process.env.RSCRIPT ?? "Rscript";
const ONE_THREAD = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
const REPORT_MEMORY = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

/** @typedef {{ seconds: number, first: number, wall: number, megabytes: number, logLikelihood?: number }} Timing */

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/**
 * `seconds` is the median of the runs in one process; `first` still includes the JIT compiler's warm-up.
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
  const results =
    args[0] === "run"
      ? stdout
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line))
      : [];
  const seconds = results.map((result) => result.seconds);
  return {
    seconds: median(seconds),
    first: seconds[0],
    wall,
    megabytes: Number(stderr) / 1024,
    logLikelihood: results[0]?.fits?.at(-1).logLikelihood,
  };
}

/**
 * @param {string} file
 * @param {object} settings
 */
export function timeRuns(file, settings, runs = 1) {
  return timeCommand("run", ...Array(runs).fill(file), "--settings", JSON.stringify(settings));
}

/**
 * Nothing if the peer is not installed.
 * @param {string} script
 * @param {(string | number)[]} args
 * @returns {{ peer: string, seconds: number, loglik?: number } | undefined}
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
