// Where a paste into the data box goes. As in a spreadsheet it replaces something, and is never joined onto a cell.

import type { Separator } from "#wasm/core.js";

const MARKS: Record<Separator, string> = { tab: "\t", comma: ",", semicolon: ";", bar: "|", spaces: " ", none: "\t" };

interface Box {
  value: string;
  selectionStart: number;
  selectionEnd: number;
}

interface Place {
  text: string;
  start: number;
  end: number;
}

/** One line replaces the selection, and one cell replaces the cell at the caret. `undefined` replaces all the data. */
export function placeOfPaste(box: Box, pasted: string, separator: Separator | undefined): Place | undefined {
  const { value, selectionStart, selectionEnd } = box;
  // Spreadsheets end even a single cell with a line break.
  const text = pasted.replace(/[\r\n]+$/, "");
  const selection = value.slice(selectionStart, selectionEnd);
  if (/[\r\n]/.test(text) || selection.trim() === value.trim()) return undefined;
  if (selection !== "") return { text, start: selectionStart, end: selectionStart + selection.trimEnd().length };

  const mark = MARKS[separator ?? (value.includes("\t") ? "tab" : "comma")];
  if (text.includes("\t") || text.includes(mark)) return undefined;
  const lineStart = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const line = value.slice(lineStart).split("\n", 1)[0] ?? "";
  const cells = line.matchAll(new RegExp(`"(?:[^"]|"")*"|[^${mark}]*`, "g"));
  const cell = [...cells].find(({ index, 0: content }) => lineStart + index + content.length >= selectionStart);
  return cell && { text, start: lineStart + cell.index, end: lineStart + cell.index + cell[0].length };
}
