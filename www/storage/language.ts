// The chosen language. It is the only thing that outlives the tab in readable form.

import type { Language } from "#wasm/core.js";

const NAME = "latentable-language";

export function preferredLanguage(): Language {
  let chosen: string | null = null;
  try {
    chosen = localStorage.getItem(NAME);
  } catch {
    // Storage is blocked, so the browser's language decides.
  }
  return (chosen ?? navigator.language).startsWith("ja") ? "ja" : "en";
}

export function rememberLanguage(language: Language): void {
  try {
    localStorage.setItem(NAME, language);
  } catch {
    // Storage is blocked, so the choice lasts until the next reload.
  }
}
