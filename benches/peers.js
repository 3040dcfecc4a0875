// The wasm build beside the native peers, one thread each, with the same number of starts.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/shell.js";
import { PYTHON, printHeader, printRow, timeFirstRuns, timePeer } from "./measure.js";
import { folderFor } from "./tables.js";

const [POLCA, STEPMIX, SKLEARN, MCLUST] = ["peer_polca.R", "peer_stepmix.py", "peer_sklearn.py", "peer_mclust.R"];

/**
 * The folder with the generated workloads, which take Python and numpy.
 * @param {number} seed
 */
export function workloads(seed) {
  const folder = folderFor(seed);
  if (!existsSync(join(folder, "workloads.json"))) {
    spawnSync(PYTHON, [join(root, "benches", "make_workloads.py"), folder, "--seed", String(seed)], {
      stdio: ["ignore", "ignore", "inherit"],
    });
  }
  const election = readFileSync(join(root, "tests", "fixtures", "reference", "mixtures", "election.csv"), "utf8")
    .trim()
    .split("\n");
  /** @type {(columns: number) => string} */
  const first = (columns) => election.map((line) => line.split(",").slice(0, columns).join()).join("\n");
  writeFileSync(join(folder, "election.csv"), first(12));
  writeFileSync(join(folder, "election-party.csv"), first(13));
  return folder;
}

/** @param {number} seed */
export function againstPeers(seed) {
  const folder = workloads(seed);
  // The first peer sets the target. Where `slow` lists a peer, its time is one start's, times the starts.
  const cases = [
    { name: "election", classes: 3, starts: 20, target: 120, peers: [POLCA, STEPMIX], slow: [STEPMIX] },
    { name: "election-party", classes: 3, starts: 20, target: 20, peers: [POLCA], settings: { covariates: ["PARTY"] } },
    { name: "lca-survey", classes: 4, starts: 10, target: 120, peers: [POLCA, STEPMIX] },
    { name: "lca-binary", classes: 5, starts: 10, target: 1200, peers: [POLCA, STEPMIX], slow: [POLCA, STEPMIX] },
    { name: "lca-wide", classes: 8, starts: 10, target: 230, peers: [POLCA], slow: [POLCA] },
    {
      name: "gmm-1d",
      classes: 3,
      starts: 10,
      target: 10,
      peers: [SKLEARN, MCLUST],
      slow: [MCLUST],
      settings: { covariance: ["VVI"] },
    },
    {
      name: "gmm-10d",
      classes: 5,
      starts: 10,
      target: 8,
      peers: [SKLEARN, MCLUST],
      slow: [MCLUST],
      settings: { covariance: ["VVV"] },
    },
  ];
  printHeader(
    "Workload",
    "Seconds",
    "Log-likelihood",
    "Peak MB",
    "Peer",
    "Its seconds",
    "Its log-likelihood",
    "Ratio",
    "Target",
  );
  /** @type {(name: string, ours: import("./measure.js").Timing, peer: ReturnType<typeof timePeer>, factor: number, target?: number) => void} */
  const print = (name, ours, peer, factor, target) => {
    const own = target ? [name, ours.seconds, ours.logLikelihood?.toFixed(3), ours.megabytes] : Array(4).fill("");
    const theirs = peer && [
      peer.peer + (factor > 1 ? " *" : ""),
      factor * peer.seconds,
      peer.loglik?.toFixed(3),
      (factor * peer.seconds) / ours.seconds,
    ];
    if (peer || target) printRow(...own, ...(theirs ?? ["not installed", "", "", ""]), target);
  };
  for (const { name, classes, starts, target, peers, slow, settings } of cases.filter(({ name }) =>
    existsSync(join(folder, `${name}.csv`)),
  )) {
    const file = join(folder, `${name}.csv`);
    const ours = timeFirstRuns(
      file,
      { analysis: "classes", ratings: false, classes: [classes], starts, seed, ...settings },
      statSync(file).size < 1e6 ? 9 : 3,
    );
    for (const [index, script] of peers.entries()) {
      const factor = slow?.includes(script) ? starts : 1;
      print(name, ours, timePeer(script, file, classes, starts / factor, 1), factor, index === 0 ? target : undefined);
    }
  }
  const table = join(root, "benches", "synthetic50.csv");
  print("synthetic50", timeFirstRuns(table, { analysis: "crosstab", seed }, 5), timePeer("peer_numpy.py", table), 1, 2);
}
