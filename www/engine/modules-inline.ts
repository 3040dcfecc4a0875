// The single file holds its wasm modules as base64, since a page opened from disk cannot fetch.

export const IS_SINGLE_FILE: boolean = true;

export async function compileModule(name: string): Promise<WebAssembly.Module> {
  const letters = atob(document.getElementById(`wasm-${name}`)?.textContent ?? "");
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) {
    bytes[index] = letters.charCodeAt(index);
  }
  return WebAssembly.compile(bytes);
}
