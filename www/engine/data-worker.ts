// A worker that holds one input.

import type { Language, Preview, Settings } from "#wasm/core.js";
import type { Input } from "../state/model";
import type { CoreThread } from "./core";
import { convert } from "./readers";

interface Held {
  input: Input;
  sheet: string | undefined;
  /** Whether it went through the readers, which give one sheet at a time. */
  isConverted: boolean;
  projectSettings: Settings | undefined;
}

export class DataWorker {
  #held: Held | undefined;

  constructor(readonly thread: CoreThread) {}

  holds(input: Input, sheet: string | undefined): boolean {
    const held = this.#held;
    return this.thread.isAlive && held?.input === input && (!held.isConverted || held.sheet === sheet);
  }

  /** Gives the input's own settings, if it is a project or a link. */
  async open(input: Input, sheet: string | undefined, signal?: AbortSignal): Promise<Settings | undefined> {
    if (this.holds(input, sheet)) return this.#held?.projectSettings;
    this.#held = undefined;
    const { kind, settings } = await this.thread.call((api) => api.open(input.content, input.kind === "link"));
    const isConverted = kind === "needsReaders";
    if (isConverted) {
      const output = await convert(input.content, sheet, signal);
      await this.thread.call((api) => api.openConverted(output));
    }
    this.#held = { input, sheet, isConverted, projectSettings: kind === "project" ? settings : undefined };
    return this.#held.projectSettings;
  }

  async read(settings: Settings): Promise<Record<Language, Preview>> {
    const { en, ja } = await this.thread.call((api) => api.read(settings));
    // A project holds only the sheet that it was saved with, so it offers no others.
    const sheets = this.#held?.isConverted ? en.sheets : [];
    return { en: { ...en, sheets }, ja: { ...ja, sheets } };
  }
}
