// The hosted page fetches its wasm modules. The single file has modules-inline.ts in this one's place.

import core from "#wasm/core_bg.wasm?url";
import readers from "#wasm/readers_bg.wasm?url";

export const IS_SINGLE_FILE: boolean = false;

export async function compileModule(name: "core" | "readers"): Promise<WebAssembly.Module> {
  const response = await fetch({ core, readers }[name]);
  // Browsers compile a module while it downloads only if the server gives its type.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
