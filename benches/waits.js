// Everything else that a user waits for, through the command, on shapes that nothing was tuned to.

import { join } from "node:path";
import { printHeader, printRow, timeCommand, timeFirstRuns } from "./measure.js";
import { workloads } from "./peers.js";
import { counts, itemsOf, survey } from "./tables.js";

/** @param {number} seed */
export function waits(seed) {
  const election = join(workloads(seed), "election.csv");
  /** @type {(shape: import("./tables.js").Shape, settings?: object) => [string, object]} */
  const classes = (shape, settings = {}) => [
    survey(seed, shape),
    { analysis: "classes", ...itemsOf(shape), classes: [shape.classes ?? 4], ...settings },
  ];
  const nominal = { analysis: "classes", ratings: false };
  const [small, large, million] = [
    { rows: 2000, items: 12 },
    { rows: 100_000, items: 12 },
    { rows: 1_000_000, items: 20 },
  ];
  /** @type {Record<string, [string, object]>} */
  const cases = {
    "election as nominal, K = 1 to 6, all finished": [election, { ...nominal, classes: [1, 2, 3, 4, 5, 6] }],
    "… with 99 replicates for every K": [election, { ...nominal, bootstrap: 99 }],
    "election as ratings, 99 replicates for every K": [election, { analysis: "classes", bootstrap: 99 }],
    "election, two traits": [election, { analysis: "classes", classes: [1], styles: 1, traits: [2] }],
    "2,000 rows, 12 items, K = 4": classes(small),
    "… compared by a column": classes(small, { compare: "region" }),
    "… with errors, residuals and the overview": classes(small, { detail: true }),
    "100,000 rows, 12 items, K = 4": classes(large),
    "… compared by a column ": classes(large, { compare: "region" }),
    "… with errors, residuals and the overview ": classes(large, { detail: true }),
    "… with a covariate in the model": classes(large, { covariates: ["region"] }),
    "100,000 rows, 3 items, K = 2, compared": classes({ rows: 100_000, items: 3, classes: 2 }, { compare: "region" }),
    "5,000 rows, 30 items, K = 12": classes({ rows: 5000, items: 30, classes: 12 }),
    "3,000 rows, 500 items, K = 4": classes({ rows: 3000, items: 500 }),
    "5,000 rows, 10 numbers, 20% missing, K = 4, four structures": classes({ rows: 5000, numbers: 10, missing: 0.2 }),
    "1,000,000 rows, 20 items, K = 4": classes(million),
    "200 × 200 table": [counts(seed, 200, 20), { analysis: "crosstab" }],
    "200 × 200 table, mostly empty": [counts(seed, 200, 1.1), { analysis: "crosstab" }],
    "20 × 20 table, n = 4,000": [counts(seed, 20, 20), { analysis: "crosstab" }],
    "20 × 20 table, n = 200 billion": [counts(seed, 20, 1e9), { analysis: "crosstab" }],
  };
  printHeader("Default settings, one thread", "Seconds", "Peak MB");
  for (const [name, [file, settings]] of Object.entries(cases)) {
    const { seconds, megabytes } = timeFirstRuns(file, settings, 1);
    printRow(name.trim(), seconds, megabytes);
  }
  for (const kind of ["rows", "report"]) {
    const [file, settings] = classes(large);
    const { wall, megabytes } = timeCommand("export", kind, file, "--settings", JSON.stringify(settings));
    printRow(`100,000 rows: start, read, fit and export the ${kind}`, wall, megabytes);
  }
}
