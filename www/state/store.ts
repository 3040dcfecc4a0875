// What the page shows. The settings are the only thing that a view changes; all else follows from them.

import { computed, signal } from "@preact/signals";
import type { Block, Decision, ExportKind, Heading, Phase, Preview, SectionId, Settings } from "#wasm/core.js";

export interface Input {
  content: Blob | { fragment: string };
  /** A file's name, or what else to call data that is not in the text box. */
  name?: string;
  /** What the text box shows. */
  text?: string;
}

export interface Activity {
  phase: Phase | "read" | "analyse";
  /** From 0 to 1, where it is known. */
  done?: number;
  since: number;
}

export const input = signal<Input | undefined>(undefined);
export const settings = signal<Settings>({ analysis: "describe" });

export const preview = signal<Preview | undefined>(undefined);
/** Why the data cannot be read. */
export const unreadable = signal<Decision | undefined>(undefined);
/** Why there is no result for the settings on screen. */
export const failure = signal<Decision | undefined>(undefined);
export const activity = signal<Activity | undefined>(undefined);

export const outline = signal<Heading[]>([]);
export const sections = signal<Partial<Record<SectionId, Block[]>>>({});
/** The sections that belong to the settings on screen. Any other is stale. */
export const fresh = signal<SectionId[]>([]);
/** The sections that the user has opened or closed. */
export const toggled = signal<Partial<Record<SectionId, boolean>>>({});
export const exportable = signal<ExportKind[]>([]);

export const hasDoubts = computed(() => preview.value?.notices.some((notice) => notice.doubt) ?? false);

export function isOpen(heading: Heading): boolean {
  return toggled.value[heading.id] ?? !heading.folded;
}
