// npm run bench -- [--seed N] [jobs] [peers] [reading] [waits] [page]

import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { jobs } from "./jobs.js";
import { page } from "./page.js";
import { againstPeers } from "./peers.js";
import { reading } from "./reading.js";
import { waits } from "./waits.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string", default: "1" } },
});

console.log(`Seed ${values.seed}; ${cpus().length} cores of ${cpus()[0]?.model}; Node ${process.version}`);
for (const [name, part] of Object.entries({ jobs, peers: againstPeers, reading, waits, page })) {
  if (positionals.length === 0 || positionals.includes(name)) await part(Number(values.seed));
}
