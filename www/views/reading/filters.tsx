// Conditions that a row must meet to be used.

import type { ColumnPreview, Filter } from "#wasm/core.js";
import { change } from "../../state/actions";
import { settings } from "../../state/store";
import { t } from "../../text";
import { Checks, NumberEntry, type Option, Select } from "../fields";

function Condition({
  filter,
  column,
  onChange,
}: {
  filter: Filter;
  column: ColumnPreview | undefined;
  onChange(filter: Filter): void;
}) {
  // A condition stays on view when its column's type changes, since it still leaves rows out.
  const hasLevels = column?.type === "categorical" || filter.keep !== undefined;
  const hasRange = !hasLevels || filter.min !== undefined || filter.max !== undefined;
  const labels = column?.levels.length ? column.levels.map(({ label }) => label) : (filter.keep?.map(String) ?? []);
  const kept = filter.keep?.map(String) ?? labels;
  const option = (label: string) => ({
    label,
    checked: kept.includes(label),
    onChange: (isKept: boolean) =>
      onChange({ ...filter, keep: isKept ? [...kept, label] : kept.filter((other) => other !== label) }),
  });
  return (
    <>
      {hasLevels && <Checks label={filter.column} options={labels.map(option)} />}
      {hasRange && (
        <>
          <NumberEntry
            label={t(`${filter.column}, at least`, `${filter.column}の下限`)}
            value={filter.min}
            onChange={(min) => onChange({ ...filter, min })}
          />
          <NumberEntry
            label={t("at most", "上限")}
            value={filter.max}
            onChange={(max) => onChange({ ...filter, max })}
          />
        </>
      )}
    </>
  );
}

export function Filters({ variables }: { variables: ColumnPreview[] }) {
  const { filters = [] } = settings.value;
  const free = variables.filter(
    ({ name, type }) => type !== "ignored" && !filters.some(({ column }) => column === name),
  );
  const options: Option<string | undefined>[] = [
    [undefined, t("Choose a column…", "列を選ぶ…")],
    ...free.map(({ name }): Option<string> => [name, name]),
  ];
  return (
    <div class="stack">
      <h3>{t("Use only some rows", "行を絞り込む")}</h3>
      {filters.map((filter, index) => (
        <div key={filter.column} class="row fields">
          <Condition
            filter={filter}
            column={variables.find(({ name }) => name === filter.column)}
            onChange={(next) => change({ filters: filters.with(index, next) })}
          />
          <button type="button" class="quiet" onClick={() => change({ filters: filters.toSpliced(index, 1) })}>
            {t("Remove", "解除")}
          </button>
        </div>
      ))}
      <div class="row fields">
        <Select
          label={t("Filter by", "絞り込む列")}
          value={undefined}
          options={options}
          onChange={(column) => column !== undefined && change({ filters: [...filters, { column }] })}
        />
      </div>
    </div>
  );
}
