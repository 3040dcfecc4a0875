// Each wasm module is compiled once, on first use, and shared by the workers.

import { compileModule } from "./modules";
import { refusal } from "./refusal";

type Name = Parameters<typeof compileModule>[0];

const compiled = new Map<Name, Promise<WebAssembly.Module>>();

/** A failed download throws a `Refusal`, and is tried again next time. */
export function compile(name: Name): Promise<WebAssembly.Module> {
  const module =
    compiled.get(name) ??
    compileModule(name).catch(() => {
      compiled.delete(name);
      throw refusal(
        "download",
        "A part of Latentable could not be downloaded or started. Check the connection and that the browser is up to date, then try again.",
        "Latentableの部品をダウンロードまたは起動できませんでした。接続とブラウザのバージョンを確認して、もう一度お試しください。",
      );
    });
  compiled.set(name, module);
  return module;
}
