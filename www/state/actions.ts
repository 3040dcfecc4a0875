// What views do to the input and the settings.

import type { Settings } from "#wasm/core.js";
import { fileInput, textInBox, textInput } from "./input";
import { dispatch, getState } from "./store";

export function change(changes: Settings): void {
  dispatch({ type: "changed", changes });
}

export function openText(text: string): void {
  dispatch({ type: "replaced", input: textInput(text), isUnsaved: true });
}

export function openExample(text: string, settings: Settings, title: string): void {
  dispatch({ type: "replaced", input: textInput(text, title), settings, isUnsaved: false });
}

/** An edit below the header keeps the settings. */
export function editText(text: string): void {
  const header = (lines: string) => lines.split("\n", 1)[0];
  const before = textInBox(getState().work.input);
  if (text === before) return;
  if (before !== "" && header(before) === header(text)) dispatch({ type: "edited", input: textInput(text) });
  else openText(text);
}

export function openFile(file: File): void {
  dispatch({ type: "replaced", input: fileInput(file), isUnsaved: false });
}

export function clear(): void {
  dispatch({ type: "replaced", input: undefined, isUnsaved: false });
}

export function undo(): void {
  dispatch({ type: "undone" });
}

export function retry(): void {
  dispatch({ type: "retried" });
}
