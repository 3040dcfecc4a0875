// Workbooks, statistics files and text that is not UTF-8. Their module is fetched on first use.

import { t } from "../text";
import { compile } from "./compile";
import { refusal } from "./decision";
import type { ReadersApi } from "./readers-worker";
import ReadersWorker from "./readers-worker?worker&inline";
import { Stopped, Thread } from "./thread";

let running: Thread<ReadersApi> | undefined;

/** Each file gets a worker of its own, so that its memory is freed and a crash harms nothing. */
export async function convert(file: Blob, sheet: string | undefined): Promise<Blob> {
  const module = await compile("readers");
  const thread = new Thread<ReadersApi>(new ReadersWorker(), Promise.resolve(module));
  running = thread;
  try {
    return await thread.call((api) => api.convert(file, sheet));
  } catch (error) {
    throw error instanceof Stopped
      ? error
      : refusal(
          t(
            "This file is damaged or too large to open. Save it again, as CSV if you can.",
            "ファイルが壊れているか大きすぎて開けません。できればCSVで保存し直してください。",
          ),
          "damagedFile",
        );
  } finally {
    thread.stop();
  }
}

export function stopConverting(): void {
  running?.stop();
}
