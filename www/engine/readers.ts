// Workbooks, statistics files and text that is not UTF-8. Their module is fetched on first use.

import { compile } from "./compile";
import type { ReadersApi } from "./readers-worker";
import ReadersWorker from "./readers-worker?worker&inline";
import { isRefusal, refusal } from "./refusal";
import { Stopped, Thread } from "./thread";

const DAMAGED = refusal(
  "damagedFile",
  "This file is damaged or too large to open. Save it again, as CSV if you can.",
  "ファイルが壊れているか大きすぎて開けません。できればCSVで保存し直してください。",
);

/** Each file gets a worker of its own, so that its memory is freed and a crash harms nothing. */
export async function convert(file: Blob, sheet: string | undefined, signal?: AbortSignal): Promise<Blob> {
  if (signal?.aborted) throw new Stopped();
  const thread = new Thread<ReadersApi>(new ReadersWorker(), compile("readers"));
  const stop = () => thread.stop();
  signal?.addEventListener("abort", stop);
  try {
    return await thread.call((api) => api.convert(file, sheet));
  } catch (error) {
    throw error instanceof Stopped || isRefusal(error) ? error : DAMAGED;
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}
