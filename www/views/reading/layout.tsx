// Where the table is in the input, and what shape it has.

import type { Code, Preview, Settings, Shape } from "#wasm/core.js";
import { change } from "../../state/actions";
import { NO_COLUMNS } from "../../state/reading";
import { settings } from "../../state/store";
import { t } from "../../text";
import { Entry, NumberEntry, type Option, Scroller, Select } from "../fields";

const MOST_COLUMNS_SHOWN = 40;

export function FirstRows({ read }: { read: Preview }) {
  const role = (row: number) =>
    row < read.firstRow ? "skipped" : row < read.firstRow + read.headerRows ? "marked" : undefined;
  return (
    <Scroller label={t("The first rows", "先頭の行")} class="first-rows">
      <table>
        <tbody>
          {read.top.map((cells, index) => (
            <tr key={index} class={role(index + 1)}>
              <th scope="row">{index + 1}</th>
              {cells.slice(0, MOST_COLUMNS_SHOWN).map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

export function MissingCodes({
  label,
  codes = [],
  onChange,
}: {
  label: string;
  codes?: Code[];
  onChange(codes: Code[]): void;
}) {
  const parse = (text: string) =>
    text
      .split(/[,、，]/)
      .map((code) => code.trim())
      .filter(Boolean);
  return (
    <Entry
      label={label}
      value={codes.join(", ")}
      placeholder={t("e.g. 99, -9", "例: 99, -9")}
      onChange={(text) => onChange(parse(text))}
    />
  );
}

export function Layout({ read }: { read: Preview }) {
  const relay = (changes: Settings) => change({ ...NO_COLUMNS, ...changes });
  const columns: Option<string | undefined>[] = [
    [undefined, t("None", "なし")],
    ...read.variables.map(({ name }): Option<string> => [name, name]),
  ];
  const shapes: Option<Shape>[] = [
    ["counts", t("A table of counts", "集計済みの表")],
    ["records", t("One row a case", "1行1ケース")],
    ["frequencies", t("Patterns with a count", "回答パターンと度数")],
  ];
  return (
    <div class="row fields">
      <Select
        label={t("Shape", "データの形")}
        value={read.shape}
        options={shapes}
        onChange={(shape) => relay({ shape, count: undefined, weight: undefined })}
      />
      <NumberEntry
        label={t("Starts at row", "開始行")}
        isWhole
        value={read.firstRow}
        onChange={(firstRow) => relay({ firstRow })}
      />
      <NumberEntry
        label={t("Header rows", "見出しの行数")}
        isWhole
        value={read.headerRows}
        onChange={(headerRows) => relay({ headerRows })}
      />
      {read.shape !== "counts" && (
        <>
          <MissingCodes
            label={t("Missing codes, all columns", "欠損コード（全列）")}
            codes={settings.value.missing}
            onChange={(missing) => change({ missing })}
          />
          <Select
            label={t("Count column", "度数の列")}
            value={read.count}
            options={columns}
            onChange={(count) => change({ count, shape: count === undefined ? "records" : "frequencies" })}
          />
          <Select
            label={t("Survey weight", "ウェイトの列")}
            value={read.weight}
            options={columns}
            onChange={(weight) => change({ weight })}
          />
        </>
      )}
    </div>
  );
}
