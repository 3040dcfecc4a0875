// What a state needs from the engine next.

import type { Language, SectionId, Settings } from "#wasm/core.js";
import { type Input, isOpen, type State } from "./model";

export type EngineRequest =
  | { to: "open"; input: Input; sheet: string | undefined }
  | { to: "read"; settings: Settings }
  | { to: "analyse" }
  | { to: "outline"; language: Language }
  | { to: "section"; language: Language; id: SectionId };

export function nextRequest({ run, work, language, results: { latest } }: State): EngineRequest | undefined {
  switch (run.is) {
    case "restoring":
    case "idle":
    case "stopped":
      return undefined;
    case "opening":
      return work.input && { to: "open", input: work.input, sheet: work.settings.sheet };
    case "reading":
      return { to: "read", settings: work.settings };
    case "analysing":
      return { to: "analyse" };
    case "fitting":
    case "writing":
    case "done":
    case "rewording": {
      if (latest.outline === undefined) return { to: "outline", language };
      const missing = latest.outline.find((heading) => isOpen(work, heading) && !latest.fetched.includes(heading.id));
      return missing && { to: "section", language, id: missing.id };
    }
  }
}
