// Pasting, dropping and Ctrl+Z, anywhere on the page.

import { editText, openFile, openText } from "../state/actions";
import { dispatch, preview } from "../state/store";
import { placeOfPaste } from "../views/paste";
import { finishTyping } from "../views/typing";

const DATA_BOX = "data";

function fieldOf({ target }: Event): Element | null {
  return target instanceof Element ? target.closest("textarea, input:not([type=checkbox], [type=radio])") : null;
}

/** The page takes the paste itself, since the browser would be slow to lay out a large table in the box. */
function paste(event: ClipboardEvent): void {
  const field = fieldOf(event);
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (text === "" || (field !== null && field.id !== DATA_BOX)) return;
  event.preventDefault();
  finishTyping();
  const place = field instanceof HTMLTextAreaElement && placeOfPaste(field, text, preview.peek()?.separator);
  if (place) {
    field.setRangeText(place.text, place.start, place.end, "end");
    editText(field.value);
  } else {
    openText(text);
  }
}

/** The browser's own Undo knows nothing of the page's pastes, so it serves only the other fields. */
function step(event: Event, type: "undone" | "redone"): void {
  const field = fieldOf(event);
  if (field !== null && field.id !== DATA_BOX) return;
  event.preventDefault();
  finishTyping();
  dispatch({ type });
}

function drop(event: DragEvent): void {
  const file = event.dataTransfer?.files[0];
  if (file === undefined) return;
  event.preventDefault();
  finishTyping();
  openFile(file);
}

export function listenForGestures(): void {
  addEventListener("paste", paste);
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", drop);
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return;
    const key = event.key.toLowerCase();
    if (key === "z") step(event, event.shiftKey ? "redone" : "undone");
    if (key === "y" && event.ctrlKey) step(event, "redone");
  });
  // The Edit menu, and shaking a phone.
  addEventListener("beforeinput", (event) => {
    if (event.inputType === "historyUndo") step(event, "undone");
    if (event.inputType === "historyRedo") step(event, "redone");
  });
}
