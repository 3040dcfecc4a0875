// Everything that can happen to the page.

import type {
  Block,
  ExportKind,
  Heading,
  JobState,
  Language,
  Preview,
  Refusal,
  SectionId,
  Settings,
} from "#wasm/core.js";
import type { Desk, Input, Step, Work } from "./model";

type UserEvent =
  | { type: "replaced"; input: Input | undefined; settings?: Settings; isUnsaved: boolean }
  /** The text in the data box was edited below its header, so the settings still apply. */
  | { type: "edited"; input: Input }
  | { type: "changed"; changes: Settings }
  | { type: "undone" }
  | { type: "redone" }
  | { type: "toggled"; id: SectionId; isOpen: boolean }
  | { type: "languageChosen"; language: Language }
  | { type: "cancelled" }
  | { type: "retried" }
  | { type: "saved"; work: Work }
  | { type: "erased" };

type BrowserEvent =
  | { type: "restoring" }
  | { type: "restored"; desk: Desk | undefined; diedIn: Step | undefined }
  | { type: "storageTried"; canKeep: boolean }
  /** The tab is at this entry of its history, whose address may hold a link. */
  | { type: "navigated"; entry: string; link: Input | undefined };

/** What the engine reports by itself. */
type EngineEvent =
  | { type: "progressed"; done: number }
  | { type: "jobAdvanced"; job: JobState | undefined; hasNews: boolean }
  | { type: "crashed" };

/** The engine's answer to a request of `requests.ts`. */
export type Reply =
  | { to: "open"; projectSettings: Settings | undefined }
  | { to: "read"; preview: Record<Language, Preview> }
  | { to: "analyse"; job: JobState | undefined }
  | { to: "outline"; language: Language; outline: Heading[]; exports: ExportKind[] }
  | { to: "section"; language: Language; id: SectionId; blocks: Block[] };

export type PageEvent =
  | UserEvent
  | BrowserEvent
  | EngineEvent
  | { type: "replied"; revision: number; reply: Reply }
  | { type: "refused"; revision: number; refusal: Refusal };
