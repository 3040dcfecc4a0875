// Converts one file with the readers' module.

import { expose } from "comlink";
import { initSync, readFile } from "#wasm/readers.js";
import { holdLifeline } from "./lifeline";

const api = {
  start(module: WebAssembly.Module) {
    initSync({ module });
    return holdLifeline();
  },
  async convert(file: Blob, sheet: string | undefined) {
    return new Blob([readFile(new Uint8Array(await file.arrayBuffer()), sheet) as Uint8Array<ArrayBuffer>]);
  },
};

export type ReadersApi = typeof api;
expose(api);
