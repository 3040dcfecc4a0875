// The hosted page fetches its wasm modules. The single file has modules-inline.ts in this one's place.

import core from "#wasm/core_bg.wasm?url";
import readers from "#wasm/readers_bg.wasm?url";

export const IS_SINGLE_FILE: boolean = false;

export async function moduleBytes(name: "core" | "readers"): Promise<ArrayBuffer> {
  return (await fetch({ core, readers }[name])).arrayBuffer();
}
