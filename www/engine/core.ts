// The engine comes in two builds with one interface. `tables` is the small one that the page starts
// with and draws with. `core` reads records and has the class analysis too, and is built for speed.

import initialise from "#wasm/tables.js";
import { compile } from "./compile";
import { Thread } from "./thread";
import type { WorkerApi } from "./worker";
import CoreWorker from "./worker?worker&inline";

export type Build = "tables" | "core";
export type CoreThread = Thread<WorkerApi>;

export async function prepareDrawing(): Promise<void> {
  await initialise({ module_or_path: await compile("tables") });
}

export function spawn(build: Build, onProgress?: (done: number) => void): CoreThread {
  return new Thread(new CoreWorker({ name: build }), compile(build), onProgress);
}
