// Opens files and runs analyses on this thread.

import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { __wbg_reset_state, Analyst, type ExportKind, initSync, type Language, type Message } from "#wasm/core.js";
import * as readers from "#wasm/readers.js";
import { isDecision } from "../www/engine/decision";
import { withProgress } from "./progress";

const moduleBytes = (name: string) => readFileSync(new URL(`${name}_bg.wasm`, import.meta.url));

export function describeFailure(error: unknown): Pick<Message, "code" | "message"> {
  if (isDecision(error)) {
    return { code: error.code, message: error.message };
  }
  if (error instanceof WebAssembly.RuntimeError) {
    return {
      code: "outOfMemory",
      message: "The file is damaged, or the work needs more than WebAssembly's 4 GB of memory.",
    };
  }
  return { code: "cannotOpenFile", message: error instanceof Error ? error.message : String(error) };
}

export class Runner {
  #analyst: Analyst;

  constructor(readonly language: Language) {
    initSync({ module: moduleBytes("core") });
    this.#analyst = this.#newAnalyst();
  }

  #newAnalyst(): Analyst {
    const analyst = new Analyst(true);
    analyst.setLanguage(this.language);
    return analyst;
  }

  #load(path: string): void {
    const [file, part] = [openSync(path, "r"), Buffer.alloc(1 << 18)];
    try {
      this.#analyst.beginFile(fstatSync(file).size);
      for (let bytes = readSync(file, part); bytes > 0; bytes = readSync(file, part)) {
        this.#analyst.addToFile(part.subarray(0, bytes));
      }
    } finally {
      closeSync(file);
    }
  }

  /** Settings given with a project replace its own, key by key. */
  open(path: string, settings: string | Uint8Array | undefined): void {
    this.#load(path);
    const kind = this.#analyst.open();
    this.#analyst.applySettings(typeof settings === "string" ? Buffer.from(settings) : settings, kind === "project");
    if (kind === "needsReaders") {
      readers.initSync({ module: moduleBytes("readers") });
      try {
        this.#analyst.openConverted(readers.readFile(this.#analyst.takeFile(), this.#analyst.settings().sheet));
      } finally {
        // A damaged file can trap, and a large one leaves its memory behind.
        readers.__wbg_reset_state();
      }
    }
  }

  run(): string {
    return withProgress(this.language, (watcher) => this.#analyst.run(watcher));
  }

  export(kind: ExportKind, about: string): Uint8Array {
    return withProgress(this.language, (watcher) => this.#analyst.runAndExport(kind, { about, opened: [] }, watcher));
  }

  doubts(): Message[] {
    return this.#analyst.doubts();
  }

  /** After a trap the module's memory cannot be trusted. */
  recoverFrom(error: unknown): void {
    if (error instanceof WebAssembly.RuntimeError) {
      __wbg_reset_state();
      this.#analyst = this.#newAnalyst();
    }
  }
}
