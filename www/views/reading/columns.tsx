// Each column of records: its type, levels and blanks.

import type { ColumnPreview, Kind } from "#wasm/core.js";
import { changeVariable } from "../../state/reading";
import { preview, settings } from "../../state/store";
import { count, t } from "../../text";
import { Fold, type Option, Select, useFirst } from "../fields";
import { MissingCodes } from "./layout";
import { Levels } from "./levels";

function kinds(): Option<Kind>[] {
  return [
    ["categorical", t("Categories", "カテゴリ")],
    ["numeric", t("Numbers", "数値")],
    ["ignored", t("Not used", "使わない")],
  ];
}

function role(name: string): string | undefined {
  const { weight, count } = preview.value ?? {};
  return name === weight ? t("Weight", "ウェイト") : name === count ? t("Number of cases", "度数") : undefined;
}

function outline({ type, levels, levelCount, mean, missing }: ColumnPreview): string {
  const names =
    levels
      .slice(0, 4)
      .map(({ label }) => label)
      .join(" · ") + (levelCount > 4 ? ` … (${levelCount})` : "");
  const average = mean === undefined ? "" : `${t("mean", "平均")} ${Number(mean.toPrecision(5))}`;
  const blanks = missing > 0 ? t(`${count(missing)} missing`, `欠損 ${count(missing)}`) : "";
  return [type === "categorical" ? names : average, blanks].filter(Boolean).join(t("; ", "、"));
}

function Column({ column }: { column: ColumnPreview }) {
  const { name, label, type } = column;
  const chosen = settings.value.variables?.[name] ?? {};
  const title = (
    <span class="column">
      <strong>{name}</strong>
      <span class={`kind ${type}`}>{role(name) ?? kinds().find(([kind]) => kind === type)?.[1]}</span>
      <span class="hint">{[label, outline(column)].filter(Boolean).join(" — ")}</span>
    </span>
  );
  return (
    <Fold title={title}>
      <div class="row fields">
        <Select
          label={t("Type", "型")}
          value={type}
          options={kinds()}
          onChange={(type) => changeVariable(name, { type })}
        />
        <MissingCodes
          label={t("Missing codes", "欠損コード")}
          codes={chosen.missing}
          onChange={(missing) => changeVariable(name, { missing })}
        />
      </div>
      {type === "categorical" && (
        <Levels
          levels={column.levels}
          isOrdered={column.ordered}
          chosen={chosen.levels ?? {}}
          onChange={(levels) => changeVariable(name, { levels })}
        />
      )}
    </Fold>
  );
}

export function Columns({ variables }: { variables: ColumnPreview[] }) {
  const [shown, more] = useFirst(variables, 60);
  return (
    <div class="columns">
      <h3>{t("Columns", "列")}</h3>
      {shown.map((column) => (
        <Column key={column.name} column={column} />
      ))}
      {more}
    </div>
  );
}
