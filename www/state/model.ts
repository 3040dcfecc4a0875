// All that the page knows, as one value. `transition.ts` is the only code that makes a new one.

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

export interface Input {
  /** Names it in the browser's storage. */
  id: string;
  /** Text in the data box, pasted text that is too long for the box, a file, or the fragment of a share link. */
  kind: "box" | "pasted" | "file" | "link";
  content: Blob;
  /** Of a file or an example. */
  name?: string;
  /** The content of the box or the link, to have at hand. */
  text?: string;
}

/** What the user has made. Undo, Back and a reload each bring one of these back. */
export interface Work {
  input: Input | undefined;
  settings: Settings;
  /** A `new` input may be a project, whose own settings have yet to be taken. */
  stage: "new" | "asOpened" | "changed";
  /** The sections that the user has opened or closed. */
  toggled: Partial<Record<SectionId, boolean>>;
  /** Whether no file or link holds it. */
  isUnsaved: boolean;
}

/** The part of the state that survives a reload. */
export interface Desk {
  work: Work;
  /** For Undo, the latest last. */
  past: Work[];
  /** The entry of the browser's history that `work` belongs to. */
  entry: string | undefined;
  /** The work of the entries that Back and Forward lead to. */
  otherEntries: Record<string, Work>;
}

/** How far the results have got. Every change of the work starts again at `opening`. */
export type Run =
  | { is: "restoring" }
  /** There is no data, it is unreadable, a doubt is open, or no analysis is chosen. */
  | { is: "idle" }
  | { is: "opening" }
  | { is: "reading" }
  | { is: "analysing"; done?: number }
  | { is: "fitting"; job: JobState }
  /** The results are final, and the open sections are being fetched. */
  | { is: "writing" }
  | { is: "done" }
  /** `hasDocument` says whether the engine can still write what it had found. */
  | { is: "stopped"; failure: Refusal; hasDocument: boolean }
  /** A stopped run's sections are being fetched in the other language. */
  | { is: "rewording"; failure: Refusal };

export type Reading =
  { is: "unknown" } | { is: "read"; preview: Record<Language, Preview> } | { is: "unreadable"; refusal: Refusal };

/** The results on screen. After a change they stay, dimmed, until new ones replace them. */
export interface Results {
  outline: Heading[];
  /** The language of the outline. */
  language?: Language;
  sections: Partial<Record<SectionId, Block[]>>;
  /** The sections that belong to the settings on screen. Any other is stale. */
  fresh: SectionId[];
  /** The engine's outline, and the sections fetched, since it last had something new to show. */
  latest: { outline?: Heading[]; fetched: SectionId[] };
  exports: ExportKind[];
}

/** The part of a run in which the tab may have died. */
export type Step = "reading" | "analysis";

export interface State extends Desk {
  /** For Redo, the nearest last. */
  future: Work[];
  language: Language;
  run: Run;
  /** Counts the runs, so that the reply to an earlier one's request is not shown. */
  revision: number;
  /** The tab died in this step, so the run stops before it until the user asks for more. */
  stopBefore?: Step;
  reading: Reading;
  results: Results;
  /** The settings of the last run that finished on this input. */
  finished?: Settings;
  /** Whether the browser lets the page keep the desk. */
  canKeep: boolean;
}

export const NO_ANALYSIS: Settings = { analysis: "describe" };
export const NO_WORK: Work = { input: undefined, settings: NO_ANALYSIS, stage: "new", toggled: {}, isUnsaved: false };
export const NO_RESULTS: Results = { outline: [], sections: {}, fresh: [], latest: { fetched: [] }, exports: [] };

export function initialState(language: Language): State {
  return {
    work: NO_WORK,
    past: [],
    future: [],
    entry: undefined,
    otherEntries: {},
    language,
    run: { is: "idle" },
    revision: 0,
    reading: { is: "unknown" },
    results: NO_RESULTS,
    canKeep: true,
  };
}

export function previewOf({ reading, language }: State): Preview | undefined {
  return reading.is === "read" ? reading.preview[language] : undefined;
}

/** Whether the pool is still working out the answer itself, rather than a bootstrap or comparison that adds to it. */
export function isFindingAnswer(run: Run): boolean {
  return run.is === "fitting" && (run.job.phase === "search" || run.job.phase === "cells");
}

export function isOpen({ toggled }: Work, heading: Heading): boolean {
  return toggled[heading.id] ?? !heading.folded;
}

/** Whether the run will go on without the user. */
export function isUnderWay({ is }: Run): boolean {
  return is === "opening" || is === "reading" || is === "analysing" || is === "fitting" || is === "writing";
}

export function hasUnsavedWork({ work, otherEntries }: Desk): boolean {
  return [work, ...Object.values(otherEntries)].some(({ isUnsaved }) => isUnsaved);
}
