import type { SectionId, Settings } from "#wasm/core.js";
import { change } from "../../state/actions";
import { dispatch, settings } from "../../state/store";

/** Applies a change that the document offered, and brings its result into view. */
export function apply(changes: Settings): void {
  const place: SectionId | undefined = changes.cell
    ? "cell"
    : changes.compare
      ? "compare"
      : changes.model || changes.rows
        ? "answer"
        : undefined;
  if (place) dispatch({ type: "toggled", id: place, isOpen: true });
  const target = document.getElementById(changes.analysis ? "app" : (place ?? ""));
  const { top = 0 } = target?.getBoundingClientRect() ?? {};
  if (top < 0 || top > 0.6 * innerHeight) requestAnimationFrame(() => target?.scrollIntoView({ block: "start" }));
  change({ ...changes, ...(changes.cell && { cell: { ...settings.peek().cell, ...changes.cell } }) });
}
