// The bar at the foot of the window: progress, failures and short notices.

import { toast } from "../save";
import { history, undo } from "../state/actions";
import { cancel, update } from "../state/engine";
import { type Activity, activity, failure } from "../state/store";
import { t } from "../text";

function describe({ phase, done, since }: Activity): string {
  const doing = {
    read: t("Reading…", "読み込み中…"),
    analyse: t("Calculating…", "計算中…"),
    search: t("Fitting models…", "モデルを推定中…"),
    bootstrap: t("Running the bootstrap…", "ブートストラップを実行中…"),
    compare: t("Comparing the classes…", "クラスを比較中…"),
  }[phase];
  // Only replicates take equal times, so only they can tell how long is left.
  if (phase !== "bootstrap" || !done) return doing;
  const left = Math.ceil((((performance.now() - since) / 1000) * (1 - done)) / done);
  return `${doing} ${t(`about ${left} s left`, `残り約${left}秒`)}`;
}

export function Status() {
  const [working, failed] = [activity.value, failure.value];
  return (
    <aside class="status" aria-label={t("Status", "状況")}>
      <div role="status">{toast.value && <p class="bar">{toast.value}</p>}</div>
      {failed && (
        <div class="bar failed" role="alert">
          <p>{failed.message}</p>
          {["cancelled", "crashed"].includes(failed.code) ? (
            <button type="button" onClick={update}>
              {t("Run again", "もう一度実行")}
            </button>
          ) : (
            history.value.length > 0 && (
              <button type="button" onClick={undo}>
                {t("Undo the change", "変更を取り消す")}
              </button>
            )
          )}
        </div>
      )}
      {working && (
        <div class="bar working">
          <p>{describe(working)}</p>
          <progress key={working.done === undefined} value={working.done} aria-label={t("Progress", "進行状況")} />
          <button type="button" onClick={cancel}>
            {t("Cancel", "中止")}
          </button>
        </div>
      )}
    </aside>
  );
}
