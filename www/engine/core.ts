// The engine on the page's own thread, which draws with it, and in workers.

import initialise from "#wasm/core.js";
import { compile } from "./compile";
import { Thread } from "./thread";
import type { WorkerApi } from "./worker";
import CoreWorker from "./worker?worker&inline";

export type CoreThread = Thread<WorkerApi>;

export async function prepareDrawing(): Promise<void> {
  await initialise({ module_or_path: await compile("core") });
}

export function spawn(role: "data" | "pool" | "saving", onProgress?: (done: number) => void): CoreThread {
  return new Thread(new CoreWorker({ name: role }), compile("core"), onProgress);
}
