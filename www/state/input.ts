// Makes an `Input` of each kind.

import { randomId } from "../storage/cipher";
import type { Input } from "./model";

/** Longer text would make the text box, and so the page, slow. */
const MOST_SHOWN_LETTERS = 60_000;

/** A text box has only one kind of line break. */
export function asInBox(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

export function textInput(text: string, name?: string): Input {
  const common = { id: randomId(), content: new Blob([text]), name };
  return text.length <= MOST_SHOWN_LETTERS
    ? { ...common, kind: "box", text: asInBox(text) }
    : { ...common, kind: "pasted" };
}

export function fileInput(file: File): Input {
  return { id: randomId(), kind: "file", content: file, name: file.name };
}

export function linkInput(fragment: string): Input {
  return { id: randomId(), kind: "link", content: new Blob([fragment]), text: fragment };
}

export function textInBox(input: Input | undefined): string {
  return (input?.kind === "box" && input.text) || "";
}
