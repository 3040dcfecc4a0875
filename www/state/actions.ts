// What users do to the input and the settings, and how it is undone.

import { batch, signal } from "@preact/signals";
import type { Language, SectionId, Settings } from "#wasm/core.js";
import { language, t } from "../text";
import { redisplay, update } from "./engine";
import * as store from "./store";

interface Snapshot {
  input: store.Input | undefined;
  settings: Settings;
}

/** Longer text would make the text box, and so the page, slow. */
const MOST_SHOWN_LETTERS = 60_000;

export const history = signal<Snapshot[]>([]);
/** Whether there is work that no project file or link holds. */
export const isUnsaved = signal(false);

function commit({ input, settings }: Snapshot): void {
  batch(() => {
    if (input !== store.input.peek()) {
      [store.preview.value, store.unreadable.value, store.toggled.value] = [undefined, undefined, {}];
      // The address must not go on describing data that is no longer shown.
      if (location.hash && (input === undefined || input.content instanceof Blob))
        window.history.replaceState(null, "", location.href.split("#")[0]);
    }
    if (input !== store.input.peek() || settings.analysis !== store.settings.peek().analysis) {
      [store.outline.value, store.sections.value] = [[], {}];
    }
    [store.input.value, store.settings.value] = [input, settings];
  });
  void update();
}

function advance(next: Snapshot, isWork = true): void {
  history.value = [...history.peek().slice(-49), { input: store.input.peek(), settings: store.settings.peek() }];
  isUnsaved.value = isWork;
  commit(next);
}

export function undo(): void {
  const last = history.peek().at(-1);
  history.value = history.peek().slice(0, -1);
  if (last) commit(last);
}

export function change(changes: Settings): void {
  advance({ input: store.input.peek(), settings: { ...store.settings.peek(), ...changes } });
}

const NO_ANALYSIS: Settings = { analysis: "describe" };

export function openText(text: string, settings: Settings = NO_ANALYSIS, name?: string): void {
  const shown = text.length <= MOST_SHOWN_LETTERS ? { text } : { name: name ?? t("Pasted text", "貼り付けたテキスト") };
  advance({ input: { content: new Blob([text]), ...shown }, settings }, name === undefined);
}

/** An edit below the header keeps the settings. */
export function editText(text: string): void {
  const header = (lines: string) => lines.split("\n", 1)[0];
  const before = store.input.peek()?.text;
  if (text !== before)
    openText(text, before !== undefined && header(before) === header(text) ? store.settings.peek() : NO_ANALYSIS);
}

export function openFile(file: File): void {
  advance({ input: { content: file, name: file.name }, settings: NO_ANALYSIS }, false);
}

export function openLink(fragment: string): void {
  advance({ input: { content: { fragment }, name: t("Shared link", "共有リンク") }, settings: NO_ANALYSIS }, false);
}

export function clear(): void {
  advance({ input: undefined, settings: NO_ANALYSIS }, false);
}

export function toggle(id: SectionId, isOpen: boolean): void {
  store.toggled.value = { ...store.toggled.peek(), [id]: isOpen };
  if (isOpen) void redisplay(true);
}

export function speak(next: Language): void {
  language.value = next;
  if (store.input.peek()) void update();
}
