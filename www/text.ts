// The page's own labels, in both languages side by side, so that a missing translation does not compile.

import type { Input } from "./state/model";
import { language } from "./state/store";

export function t(english: string, japanese: string): string {
  return language.value === "ja" ? japanese : english;
}

export function count(value: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: 2 });
}

/** What to call the data, unless it is simply the text in the box. */
export function nameOf(input: Input | undefined): string | undefined {
  if (input?.kind === "link") return t("Shared link", "共有リンク");
  return input?.name ?? (input?.kind === "pasted" ? t("Pasted text", "貼り付けたテキスト") : undefined);
}
