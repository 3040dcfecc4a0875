// Failures with a message for the user. Each holds both languages, so that it can be reworded on screen.

import type { Refusal } from "#wasm/core.js";
import { isDecision } from "./decision";

export function isRefusal(error: unknown): error is Refusal {
  return typeof error === "object" && error !== null && "en" in error && isDecision(error.en);
}

export function refusal(code: string, english: string, japanese: string): Refusal {
  const common = { code, doubt: false, choices: [] };
  return { en: { ...common, message: english }, ja: { ...common, message: japanese } };
}

export const CANCELLED = refusal("cancelled", "Cancelled.", "中止しました。");

export const CRASHED = refusal(
  "crashed",
  "The calculation stopped, probably for lack of memory. Your data is still here: try again, or with fewer rows, items or classes.",
  "計算が止まりました。メモリが足りなかった可能性があります。データは残っています。もう一度試すか、行・項目・クラスの数を減らしてください。",
);

export const INTERRUPTED = refusal(
  "interrupted",
  "The calculation was interrupted, perhaps for lack of memory. Your work is still here: run it again, or with fewer rows, items or classes.",
  "計算が途中で中断されました。メモリが足りなかった可能性があります。作業内容は残っています。もう一度実行するか、行・項目・クラスの数を減らしてください。",
);
