// Files to save, and the share link.

import { useSignal, useSignalEffect } from "@preact/signals";
import type { ExportKind, Link } from "#wasm/core.js";
import { IS_SINGLE_FILE } from "../engine/modules";
import { copy, download, sayWhy } from "../save";
import { isUnsaved } from "../state/actions";
import { ask } from "../state/engine";
import { exportable, input, isOpen, outline, settings } from "../state/store";
import { language, t } from "../text";

function files(): Record<ExportKind, { label: string; extension: string }> {
  return {
    report: { label: t("Report (HTML)", "レポート（HTML）"), extension: "html" },
    rows: { label: t("Each row's class (CSV)", "各行のクラス（CSV）"), extension: "csv" },
    draws: { label: t("Posterior draws (CSV)", "事後サンプル（CSV）"), extension: "csv" },
    script: { label: t("R script", "Rスクリプト"), extension: "R" },
    project: { label: t("Project file", "プロジェクトファイル"), extension: "latentable" },
  };
}

export function SaveButton({ kind }: { kind: ExportKind }) {
  const save = async () => {
    const date = new Date().toLocaleDateString(language.peek(), { dateStyle: "long" });
    const about = [input.peek()?.name, date].filter(Boolean).join(" · ");
    const opened = outline
      .peek()
      .filter(isOpen)
      .map(({ id }) => id);
    download(
      await ask((api) => api.exportFile(kind, { about, opened })),
      `latentable-${kind}`,
      files()[kind].extension,
    );
    if (kind === "project") isUnsaved.value = false;
  };
  return (
    <button type="button" disabled={!exportable.value.includes(kind)} onClick={() => save().catch(sayWhy)}>
      {files()[kind].label}
    </button>
  );
}

function Share() {
  const offer = useSignal<Link | { contents: string; fragment?: undefined } | undefined>(undefined);
  // A link is for the settings that it was made from.
  useSignalEffect(() => {
    offer.value = settings.value && undefined;
  });
  const prepare = async () => {
    offer.value = IS_SINGLE_FILE
      ? {
          contents: t(
            "A file on your own disk has no address that others can open. Send the project file instead.",
            "オフライン版には他の人が開けるアドレスがありません。代わりにプロジェクトファイルを送ってください。",
          ),
        }
      : await ask((api) => api.link()).catch((refusal) => ({ contents: refusal.message }));
  };
  const address = offer.value?.fragment && `${location.origin}${location.pathname}#${offer.value.fragment}`;
  return (
    <>
      <button type="button" disabled={!exportable.value.includes("report")} onClick={prepare}>
        {t("Share a link…", "リンクで共有…")}
      </button>
      {offer.value && (
        <div class="share stack" role="status">
          <p>{offer.value.contents}</p>
          {address && (
            <>
              <p>
                {t("Anyone who has the link can read this.", "リンクを知っている人は誰でも、この内容を見られます。")}
              </p>
              <input
                readOnly
                value={address}
                aria-label={t("Link", "リンク")}
                onFocus={(event) => event.currentTarget.select()}
              />
              <button type="button" class="primary" onClick={() => copy({ "text/plain": address })}>
                {t("Copy link", "リンクをコピー")}
              </button>
            </>
          )}
        </div>
      )}
    </>
  );
}

export function TakeAway() {
  const isClasses = settings.value.analysis === "classes";
  const kinds: ExportKind[] = ["report", ...(isClasses ? (["rows"] as const) : []), "script", "project"];
  if (!isClasses || exportable.value.includes("draws")) kinds.splice(-2, 0, "draws");
  return (
    <section class="card take-away stack">
      <h2>{t("Save and share", "保存と共有")}</h2>
      <div class="row">
        {kinds.map((kind) => (
          <SaveButton key={kind} kind={kind} />
        ))}
        <Share />
      </div>
    </section>
  );
}
