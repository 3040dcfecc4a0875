// Each wasm module is compiled once, on first use, and shared by the workers.

import { t } from "../text";
import { refusal } from "./decision";
import { moduleBytes } from "./modules";

type Name = Parameters<typeof moduleBytes>[0];

const compiled = new Map<Name, Promise<WebAssembly.Module>>();

/** A failed download throws a `Decision`, and is tried again next time. */
export function compile(name: Name): Promise<WebAssembly.Module> {
  const module =
    compiled.get(name) ??
    moduleBytes(name)
      .then((bytes) => WebAssembly.compile(bytes))
      .catch(() => {
        compiled.delete(name);
        throw refusal(
          t(
            "A part of Latentable could not be downloaded or started. Check the connection and that the browser is up to date, then try again.",
            "Latentableの部品をダウンロードまたは起動できませんでした。接続とブラウザのバージョンを確認して、もう一度お試しください。",
          ),
          "download",
        );
      });
  compiled.set(name, module);
  return module;
}
