// Text that has been typed into a field but does not count yet. A click on any button makes it count first.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";

let unfinished: { field: object; finish(): void } | undefined;

export function finishTyping(): void {
  const typing = unfinished;
  unfinished = undefined;
  typing?.finish();
}

/** Gives the text that a field shows and a handler for its input. The text survives the page's updates. */
export function useTyping(value: string, onFinish: (text: string) => void): [string, (text: string) => void] {
  const draft = useSignal<string | undefined>(undefined);
  const latest = useRef({ value, onFinish });
  latest.current = { value, onFinish };
  const type = (text: string) => {
    if (unfinished?.field !== draft) finishTyping();
    draft.value = text;
    const finish = () => {
      draft.value = undefined;
      if (text !== latest.current.value) latest.current.onFinish(text);
    };
    unfinished = { field: draft, finish };
  };
  return [draft.value ?? value, type];
}

function buttonOf({ target }: Event): HTMLButtonElement | null {
  return unfinished && target instanceof Element ? target.closest("button") : null;
}

export function finishTypingOnClicks(): void {
  // If the field lost the focus on the press, new results could move the button away before the release.
  addEventListener("mousedown", (event) => buttonOf(event) && event.preventDefault());
  addEventListener(
    "click",
    (event) => {
      const button = buttonOf(event);
      if (button === null) return;
      finishTyping();
      button.focus({ preventScroll: true });
    },
    { capture: true },
  );
}
