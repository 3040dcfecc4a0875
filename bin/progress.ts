// A line of progress on standard error, when that is a terminal.

import type { Language, Phase, Watcher } from "#wasm/core.js";

/** A quick job shows nothing, and a slow one is redrawn no more often than this. */
const QUIET_MILLISECONDS = 200;
const CLEAR_LINE = "\r\x1b[K";

const DOING: Record<Phase, Record<Language, string>> = {
  cells: { en: "Calculating", ja: "計算中" },
  search: { en: "Fitting models", ja: "モデルを推定中" },
  bootstrap: { en: "Running the bootstrap", ja: "ブートストラップを実行中" },
  compare: { en: "Comparing the classes", ja: "クラスを比較中" },
};

/** Calls `work` with a watcher that draws the line, and clears the line afterwards. */
export function withProgress<T>(language: Language, work: (watcher: Watcher) => T): T {
  if (!process.stderr.isTTY) return work(() => {});
  let drawn = performance.now();
  try {
    return work((phase, done) => {
      if (performance.now() - drawn < QUIET_MILLISECONDS) return;
      drawn = performance.now();
      process.stderr.write(`${CLEAR_LINE}${DOING[phase][language]}… ${Math.floor(100 * done)}%`);
    });
  } finally {
    process.stderr.write(CLEAR_LINE);
  }
}
