// Reading large CSV files, beside pandas.

import { statSync } from "node:fs";
import { median, printHeader, printRow, timeFirstRuns, timePeer } from "./measure.js";
import { exported, survey } from "./tables.js";

const RUNS = 5;

/** @param {number} seed */
export function reading(seed) {
  const files = {
    "Digit codes": survey(seed, { rows: 1_000_000, items: 49 }),
    "Digit codes, a tenth of the rows": survey(seed, { rows: 100_000, items: 49 }),
    "Text labels": survey(seed, { rows: 400_000, items: 20, label: "Somewhat so" }),
    Mixed: survey(seed, { rows: 600_000, items: 10, numbers: 10, label: "Agreeing" }),
    Numbers: survey(seed, { rows: 700_000, numbers: 20 }),
    "Numbers of 16 decimals": survey(seed, { rows: 270_000, numbers: 20, decimals: 16 }),
    "3,000 columns of numbers": survey(seed, { rows: 4700, numbers: 3000 }),
    "Three columns": survey(seed, { rows: 7_000_000, items: 1, numbers: 1, label: "yes" }),
    "A quoted Japanese export, with IDs, dates and free text": exported(seed, 250_000),
  };
  /** @type {(file: string) => import("./measure.js").Timing[]} */
  const read = (file) => Array.from({ length: RUNS }, () => timeFirstRuns(file, { analysis: "describe" }, 1));
  /** @type {(runs: import("./measure.js").Timing[]) => [seconds: number, megabytes: number]} */
  const medians = (runs) => [median(runs.map((run) => run.wall)), median(runs.map((run) => run.megabytes))];
  const [idleSeconds, idleMegabytes] = medians(read(survey(seed, { rows: 20, items: 3 })));
  printHeader("Reading", "MB", "Seconds", "Memory ÷ size", "pandas, seconds");
  for (const [name, file] of Object.entries(files)) {
    const [[seconds, megabytes], size] = [medians(read(file)), statSync(file).size / 2 ** 20];
    const pandas = Array.from({ length: RUNS }, () => timePeer("peer_pandas.py", file)?.seconds ?? Number.NaN);
    printRow(name, size, seconds - idleSeconds, (megabytes - idleMegabytes) / size, median(pandas) || "not installed");
  }
}
