// A note of what the tab is working on. A page that unloads in order removes it, so finding one means that the tab died.

import type { Step } from "../state/model";

const NAME = "latentable-step";

export function stepAtDeath(): Step | undefined {
  const step = sessionStorage.getItem(NAME);
  return step === "reading" || step === "analysis" ? step : undefined;
}

export function noteStep(step: Step | undefined): void {
  try {
    if (step) sessionStorage.setItem(NAME, step);
    else sessionStorage.removeItem(NAME);
  } catch {
    // Storage is full. The vault then fails too, and the footer says so.
  }
}
