// The hosted page fetches its wasm modules. The single file has modules-inline.ts in this one's place.

import core from "#wasm/latentable_bg.wasm?url";
import readers from "#wasm/latentable-readers_bg.wasm?url";

export const IS_SINGLE_FILE: boolean = false;

export async function compile(name: "latentable" | "latentable-readers"): Promise<WebAssembly.Module> {
  const response = await fetch(name === "latentable" ? core : readers);
  // Streaming compilation would need the server to know wasm's media type.
  return WebAssembly.compile(await response.arrayBuffer());
}
