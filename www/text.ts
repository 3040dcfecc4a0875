// The page's own labels, in both languages side by side, so that a missing translation does not compile.

import { effect, signal } from "@preact/signals";
import type { Language } from "#wasm/core.js";

export const language = signal<Language>(navigator.language.startsWith("ja") ? "ja" : "en");

effect(() => {
  document.documentElement.lang = language.value;
});

export function t(english: string, japanese: string): string {
  return language.value === "ja" ? japanese : english;
}

export function count(value: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: 2 });
}
