// The core module: compiled once, for the workers and for drawing on this thread.

import initialise from "#wasm/latentable.js";
import { compile } from "./modules";
import { Thread } from "./thread";
import type { WorkerApi } from "./worker";
import CoreWorker from "./worker?worker&inline";

export type CoreThread = Thread<WorkerApi>;

const module = compile("latentable").then(async (compiled) => {
  await initialise({ module_or_path: compiled });
  return compiled;
});

export const coreIsReady: Promise<unknown> = module;

export function spawn(onProgress?: (done: number) => void): CoreThread {
  return new Thread(new CoreWorker(), module, onProgress);
}
