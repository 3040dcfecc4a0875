// Whole default jobs, each as the first run of a new process: one to six classes, under every default structure.

import { join } from "node:path";
import { printHeader, printRow, timeFirstRuns, timePeer } from "./measure.js";
import { workloads } from "./peers.js";
import { itemsOf, survey } from "./tables.js";

/** @type {Record<string, import("./tables.js").Shape>} */
const NUMBERS = {
  "1,000 rows, 5 numbers": { rows: 1000, numbers: 5, classes: 3, spread: 7 },
  "1,000 rows, 30 numbers": { rows: 1000, numbers: 30, classes: 3, spread: 7 },
  "1,000 rows, 5 numbers, overlapping classes": { rows: 1000, numbers: 5 },
  "1,000 rows, 5 numbers, 1% outliers": { rows: 1000, numbers: 5, classes: 3, spread: 7, outliers: 0.01 },
  "100 rows, 60 numbers": { rows: 100, numbers: 60, classes: 3 },
  "20,000 rows, 3 numbers": { rows: 20_000, numbers: 3, spread: 7 },
};

/** @type {Record<string, import("./tables.js").Shape>} */
const OTHERS = {
  "1,000 rows, 120 items": { rows: 1000, items: 120, levels: 5, classes: 3 },
  "3,000 rows, 25 items of 6 levels, 9 classes": { rows: 3000, items: 25, levels: 6, classes: 9 },
  "100 rows, 300 items": { rows: 100, items: 300, classes: 3 },
  "10,000 rows, 10 items of 40 levels": { rows: 10_000, items: 10, levels: 40 },
  "10,000 rows, 20 items, 60% blank": { rows: 10_000, items: 20, missing: 0.6 },
  "100,000 rows, 12 items": { rows: 100_000, items: 12 },
  "10,000 rows, 8 items and 4 numbers": { rows: 10_000, items: 8, numbers: 4 },
  "5,000 rows, 10 numbers, 20% blank": { rows: 5000, numbers: 10, missing: 0.2 },
};

/** @param {number} seed */
export function jobs(seed) {
  /** @param {import("./tables.js").Shape} shape */
  const time = (shape) => timeFirstRuns(survey(seed, shape), { analysis: "classes", seed, ...itemsOf(shape) });
  printHeader("Default job on numbers", "Seconds", "BIC", "mclust, seconds", "Its BIC", "Ratio");
  for (const [name, shape] of Object.entries(NUMBERS)) {
    const [{ seconds, bic }, peer] = [time(shape), timePeer("peer_mclust_default.R", survey(seed, shape))];
    printRow(name, seconds, bic?.toFixed(1), peer?.seconds, peer?.bic?.toFixed(1), peer && peer.seconds / seconds);
  }
  printHeader("Default job", "Seconds");
  printRow(
    "election, as ratings, with its verdict",
    timeFirstRuns(join(workloads(seed), "election.csv"), { analysis: "classes", seed }).seconds,
  );
  for (const [name, shape] of Object.entries(OTHERS)) printRow(name, time(shape).seconds);
}
