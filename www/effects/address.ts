// Keeps the browser's address and history in step with the screen.

import { linkInput } from "../state/input";
import type { Work } from "../state/model";
import { dispatch, getState, onTransition } from "../state/store";
import { randomId } from "../storage/cipher";
import { finishTyping } from "../views/typing";

const LINK = /^#v\d/;

/** The address holds a link only while the screen shows just what the link holds. */
function showInAddress({ input, stage }: Work): void {
  const hash = input?.kind === "link" && stage !== "changed" ? `#${input.text}` : "";
  if (hash !== location.hash) history.replaceState(history.state, "", location.href.split("#")[0] + hash);
}

function arrive(): void {
  const link = LINK.test(location.hash) ? linkInput(location.hash.slice(1)) : undefined;
  const entry: string = history.state?.entry ?? randomId();
  history.replaceState({ entry }, "");
  // What was being typed belongs to the entry that the user has left.
  finishTyping();
  dispatch({ type: "navigated", entry, link });
  showInAddress(getState().work);
}

export function followAddress(): void {
  onTransition((after, before) => {
    if (after.work !== before.work) showInAddress(after.work);
  });
  addEventListener("popstate", arrive);
  arrive();
}
