// Files to save, and the share link.

import { useSignal } from "@preact/signals";
import type { ExportKind } from "#wasm/core.js";
import { askForExport, saveProject } from "../effects/exports";
import { download, sayWhy } from "../save";
import { isOpen } from "../state/model";
import { exportable } from "../state/store";
import { nameOf, t } from "../text";
import { Share } from "./share";

function files(): Record<ExportKind, { label: string; extension: string }> {
  return {
    report: { label: t("Report (HTML)", "レポート（HTML）"), extension: "html" },
    rows: { label: t("Each row's class (CSV)", "各行のクラス（CSV）"), extension: "csv" },
    draws: { label: t("Posterior draws (CSV)", "事後サンプル（CSV）"), extension: "csv" },
    script: { label: t("R script", "Rスクリプト"), extension: "R" },
    project: { label: t("Project file", "プロジェクトファイル"), extension: "latentable" },
  };
}

async function saveResults(kind: ExportKind): Promise<void> {
  const file = await askForExport(kind, (api, { language, work, results }) => {
    const date = new Date().toLocaleDateString(language, { dateStyle: "long" });
    const about = [nameOf(work.input), date].filter(Boolean).join(" · ");
    const opened = results.outline.filter((heading) => isOpen(work, heading)).map(({ id }) => id);
    return api.exportFile(kind, { about, opened }, language);
  });
  download(file, `latentable-${kind}`, files()[kind].extension);
}

/** It is never disabled: the click may be what applies a typed setting, and the file then waits for its results. */
export function SaveButton({ kind }: { kind: ExportKind }) {
  const isSaving = useSignal(false);
  const save = async () => {
    if (isSaving.peek()) return;
    isSaving.value = true;
    await (kind === "project" ? saveProject() : saveResults(kind)).catch(sayWhy);
    isSaving.value = false;
  };
  return (
    <button type="button" class={isSaving.value ? "waiting" : undefined} onClick={save}>
      {files()[kind].label}
    </button>
  );
}

export function TakeAway({ isAnalysed }: { isAnalysed: boolean }) {
  // The report and the project can be asked for before there are results. The engine says what else it can write.
  const kinds = new Set<ExportKind>(isAnalysed ? ["report", ...exportable.value, "project"] : ["project"]);
  return (
    <section class="card take-away stack">
      <h2>{t("Save and share", "保存と共有")}</h2>
      <div class="row">
        {[...kinds].map((kind) => (
          <SaveButton key={kind} kind={kind} />
        ))}
        <Share isOffered={isAnalysed} />
      </div>
    </section>
  );
}
