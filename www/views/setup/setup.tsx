// Choosing an analysis, and its settings.

import { useSignal } from "@preact/signals";
import type { Analysis, Preview } from "#wasm/core.js";
import { defaults, freshSeed } from "#wasm/core.js";
import { change } from "../../state/actions";
import { preview, settings } from "../../state/store";
import { t } from "../../text";
import { Fold, NumberEntry, Switch } from "../fields";
import { ClassOptions, Items, MoreClassOptions } from "./classes";
import { categoricalColumns, MoreTableOptions, Sides, TableOptions } from "./table";

/** Rows of records allow either analysis: both are offered with columns chosen, one click from their answer. */
export function Proposals() {
  const read = preview.value as Preview;
  if (read.shape === "counts") return null;
  const run = (analysis: Analysis, label: string, disabled = false) => (
    <button type="button" class="primary" disabled={disabled} onClick={() => change({ analysis })}>
      {label}
    </button>
  );
  const canCross = categoricalColumns(read).length >= 2;
  return (
    <div class="proposals">
      <section class="card stack">
        <h2>{t("Which hidden groups are there?", "どんなグループが隠れているか")}</h2>
        <p class="hint">
          {t(
            "Finds kinds of cases with similar answers or values: latent classes and normal mixtures.",
            "回答や値の似たケースのタイプを見つけます（潜在クラス分析・混合正規分布）。",
          )}
        </p>
        {run("classes", t("Find hidden groups", "隠れたグループを探す"))}
        <Items read={read} />
      </section>
      <section class="card stack">
        <h2>{t("Are two columns related?", "2つの列に関連はあるか")}</h2>
        <p class="hint">
          {canCross
            ? t(
                "Shows which combinations of answers are more or less common than expected.",
                "どの回答の組み合わせが期待度数より多いか・少ないかを示します（ベイズ分割表）。",
              )
            : t(
                "A cross table needs two columns of categories, and this data has fewer.",
                "分割表にはカテゴリの列が2つ必要ですが、このデータには足りません。",
              )}
        </p>
        {run("crosstab", t("Make the cross table", "分割表を作る"), !canCross)}
        {canCross && <Sides read={read} />}
      </section>
    </div>
  );
}

function Sampling() {
  const { level, draws, seed, analysis } = settings.value;
  const usual = defaults();
  return (
    <div class="row fields">
      <NumberEntry
        label={t("Interval level (%)", "区間の水準（%）")}
        unit={100}
        value={level}
        placeholder={String(100 * (analysis === "classes" ? usual.confidenceLevel : usual.credibleLevel))}
        onChange={(level) => change({ level })}
      />
      <NumberEntry
        label={t("Posterior draws", "事後サンプル数")}
        isWhole
        value={draws}
        placeholder={String(usual.draws)}
        onChange={(draws) => change({ draws })}
      />
      <NumberEntry
        label={t("Random seed", "乱数シード")}
        isWhole
        value={seed}
        placeholder={String(usual.seed)}
        onChange={(seed) => change({ seed })}
      />
      <button type="button" onClick={() => change({ seed: freshSeed() })}>
        {t("New seed", "別のシード")}
      </button>
    </div>
  );
}

export function Setup() {
  const read = preview.value as Preview;
  const { analysis } = settings.value;
  // It matters only on a narrow screen, where the settings would push the answer out of sight.
  const isUnfolded = useSignal(false);
  return (
    <section class={`card setup stack ${isUnfolded.value ? "" : "folded"}`}>
      <h2>
        <span>{t("Analysis", "分析")}</span>
        <button
          type="button"
          class="opener"
          aria-expanded={isUnfolded.value}
          onClick={() => (isUnfolded.value = !isUnfolded.value)}
        >
          {t("Change the analysis", "分析の設定")}
        </button>
      </h2>
      {read.shape !== "counts" && (categoricalColumns(read).length >= 2 || analysis === "crosstab") && (
        <Switch<Analysis | undefined>
          label={t("Analysis", "分析")}
          value={analysis}
          options={[
            ["classes", t("Hidden groups", "隠れたグループ")],
            ["crosstab", t("Cross table", "分割表")],
          ]}
          onChange={(analysis) => change({ analysis })}
        />
      )}
      {analysis === "classes" ? <ClassOptions read={read} /> : <TableOptions read={read} />}
      <Fold title={t("Expert settings", "詳細設定")}>
        {analysis === "classes" ? <MoreClassOptions read={read} /> : <MoreTableOptions />}
        <Sampling />
      </Fold>
    </section>
  );
}
