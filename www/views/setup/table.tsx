// The settings of a cross table.

import type { Fixed, Preview } from "#wasm/core.js";
import { change } from "../../state/actions";
import { sidesOnScreen } from "../../state/reading";
import { settings } from "../../state/store";
import { t } from "../../text";
import { Check, Entry, NumberEntry, type Option, Select } from "../fields";
import { finishTyping, useTyping } from "../typing";

export function categoricalColumns(read: Preview): Option<string>[] {
  return read.variables
    .filter(({ type }) => type === "categorical")
    .map(({ name, label }) => [name, label ? `${name}: ${label}` : name]);
}

/** A column that was just chosen is in the settings before it is in the preview. */
function sides(read: Preview): { rows?: string; columns?: string } {
  return { rows: settings.value.rows ?? read.sides[0], columns: settings.value.columns ?? read.sides[1] };
}

export function Sides({ read }: { read: Preview }) {
  const { rows, columns } = sides(read);
  const options = categoricalColumns(read).filter(([name]) => name !== settings.value.split);
  return (
    <>
      <Select
        label={t("Rows", "行")}
        value={rows}
        options={options}
        onChange={(name) => change({ rows: name, columns: name === columns ? rows : columns })}
      />
      <Select
        label={t("Columns", "列")}
        value={columns}
        options={options}
        onChange={(name) => change({ columns: name, rows: name === rows ? columns : rows })}
      />
    </>
  );
}

function SideNames({ read }: { read: Preview }) {
  const [rows, columns] = sidesOnScreen(read, settings.value);
  const entry = (label: string, { name, side }: typeof rows) => (
    <Entry
      label={label}
      value={settings.value[name] ?? side?.name ?? ""}
      onChange={(text) => change({ [name]: text.trim() || undefined })}
    />
  );
  return (
    <div class="row fields">
      {entry(t("Rows' name", "行の名前"), rows)}
      {entry(t("Columns' name", "列の名前"), columns)}
    </div>
  );
}

export function TableOptions({ read }: { read: Preview }) {
  const { fixed = "total", split, blanks = false, scan = false, transpose = false } = settings.value;
  const chosen = sides(read);
  const others = categoricalColumns(read).filter(([name]) => name !== chosen.rows && name !== chosen.columns);
  const designs: Option<Fixed>[] = [
    ["total", t("One sample of a set size", "全体の件数を決めて集めた")],
    ["rows", t("A set number for each row", "行ごとに件数を決めて集めた")],
    ["columns", t("A set number for each column", "列ごとに件数を決めて集めた")],
    ["none", t("Whatever came in over a period", "期間内に集まった分をすべて数えた")],
    ["both", t("Row and column totals both set", "行と列の合計を両方決めていた")],
  ];
  const swap = () => {
    const design = { fixed: ({ rows: "columns", columns: "rows" } as Partial<Record<Fixed, Fixed>>)[fixed] ?? fixed };
    change(
      read.shape === "counts"
        ? { ...design, transpose: !transpose }
        : { ...design, rows: chosen.columns, columns: chosen.rows },
    );
  };
  return (
    <>
      {read.shape === "counts" && <SideNames read={read} />}
      {read.shape !== "counts" && (
        <>
          <Sides read={read} />
          <Select<string | undefined>
            label={t("Split by", "層別する列")}
            value={split}
            options={[[undefined, t("None", "なし")], ...others]}
            onChange={(split) => change({ ...chosen, split })}
          />
          <Check
            label={t("Show blanks as a level", "空欄も1つの水準として表示")}
            checked={blanks}
            onChange={(blanks) => change({ blanks })}
          />
          <Check
            label={t(
              `Compare “${chosen.rows}” with every other column`,
              `「${chosen.rows}」と他のすべての列との関連を調べる`,
            )}
            checked={scan}
            onChange={(scan) => change({ scan })}
          />
        </>
      )}
      <Select
        label={t("How was the data collected?", "データの集め方")}
        value={fixed}
        options={designs}
        onChange={(fixed) => change({ fixed })}
      />
      <div class="row">
        <button type="button" onClick={swap}>
          {t("Swap rows and columns", "行と列を入れ替える")}
        </button>
      </div>
    </>
  );
}

export function MoreTableOptions() {
  const { prior, margins } = settings.value;
  const pasted = Array.isArray(prior)
    ? prior.map((row) => row.join("\t")).join("\n")
    : typeof prior === "string"
      ? prior
      : "";
  const [text, typeText] = useTyping(pasted, (text) => change({ prior: text.trim() ? text : undefined }));
  return (
    <>
      <NumberEntry
        label={t("Prior: pseudo-count for each cell", "事前分布: 各セルの擬似度数")}
        value={typeof prior === "number" ? prior : undefined}
        placeholder={t("automatic", "自動")}
        onChange={(prior) => change({ prior })}
      />
      <label class="field">
        <span>{t("Or a table of pseudo-counts, such as last year's", "または擬似度数の表（昨年の結果など）")}</span>
        <textarea
          value={text}
          spellcheck={false}
          autocomplete="off"
          onInput={(event) => typeText(event.currentTarget.value)}
          onBlur={finishTyping}
        />
      </label>
      <Check
        label={t(
          "Estimate the margins separately (overstates the uncertainty)",
          "周辺確率を別に推定する（不確かさが過大になります）",
        )}
        checked={margins === "separate"}
        onChange={(isSeparate) => change({ margins: isSeparate ? "separate" : undefined })}
      />
    </>
  );
}
