// The bar at the foot of the window: progress, failures and short notices.

import { useMemo } from "preact/hooks";
import { toast } from "../save";
import { retry, undo } from "../state/actions";
import type { Run } from "../state/model";
import { canUndo, dispatch, failure, run } from "../state/store";
import { t } from "../text";

function doing(run: Run): string | undefined {
  switch (run.is) {
    case "restoring":
      return t("Restoring your work…", "作業内容を復元中…");
    case "opening":
    case "reading":
      return t("Reading…", "読み込み中…");
    case "analysing":
    case "writing":
      return t("Calculating…", "計算中…");
    case "fitting":
      return {
        cells: t("Calculating…", "計算中…"),
        search: t("Fitting models…", "モデルを推定中…"),
        bootstrap: t("Running the bootstrap…", "ブートストラップを実行中…"),
        compare: t("Comparing the classes…", "クラスを比較中…"),
      }[run.job.phase];
    default:
      return undefined;
  }
}

function Working() {
  const now = run.value;
  const job = now.is === "fitting" ? now.job : undefined;
  const done = now.is === "analysing" ? now.done : job?.done;
  const start = useMemo(() => ({ time: performance.now(), done: done ?? 0 }), [job?.number]);
  let text = doing(now);
  if (text === undefined) return null;
  // Only replicates take equal times, so only they can tell how long is left.
  if (job?.phase === "bootstrap" && job.done > start.done) {
    const left = Math.ceil((((performance.now() - start.time) / 1000) * (1 - job.done)) / (job.done - start.done));
    text += ` ${t(`about ${left} s left`, `残り約${left}秒`)}`;
  }
  return (
    <div class="bar working">
      <p>{text}</p>
      <progress key={done === undefined} value={done} aria-label={t("Progress", "進行状況")} />
      {now.is !== "restoring" && (
        <button type="button" onClick={() => dispatch({ type: "cancelled" })}>
          {t("Cancel", "中止")}
        </button>
      )}
    </div>
  );
}

export function Status() {
  const failed = failure.value;
  return (
    <aside class="status" aria-label={t("Status", "状況")}>
      <div role="status">{toast.value && <p class="bar">{toast.value}</p>}</div>
      {failed && (
        <div class="bar failed" role="alert">
          <p>{failed.message}</p>
          {["cancelled", "crashed", "interrupted"].includes(failed.code) ? (
            <button type="button" onClick={retry}>
              {t("Run again", "もう一度実行")}
            </button>
          ) : (
            canUndo.value && (
              <button type="button" onClick={undo}>
                {t("Undo the change", "変更を取り消す")}
              </button>
            )
          )}
        </div>
      )}
      <Working />
    </aside>
  );
}
