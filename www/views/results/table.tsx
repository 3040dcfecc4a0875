// A table of results, with its exports and the meaning of its columns.

import type { Column, Row, Table } from "#wasm/core.js";
import { tableCsv, tableForClipboard } from "#wasm/core.js";
import { copyTable, download, sayWhy } from "../../save";
import { t } from "../../text";
import { Fold, Scroller, useFirst } from "../fields";
import { apply } from "./apply";

/** About as many cells as a browser lays out without a noticeable pause. */
const CELLS_AT_ONCE = 600;

function RowView({ row, columns, hasActions }: { row: Row; columns: Column[]; hasActions: boolean }) {
  const { cells, marked, change } = row;
  return (
    <tr class={marked ? "marked" : undefined}>
      {hasActions && (
        <td class="action">
          {change && (
            <button
              type="button"
              class="quiet"
              disabled={change.selected}
              aria-label={`${change.label}: ${cells.slice(0, 2).join(" ")}`}
              onClick={() => apply(change.settings)}
            >
              {change.label}
            </button>
          )}
        </td>
      )}
      {cells.map((cell, index) =>
        index === 0 ? (
          <th key={index} scope="row" class={cell.length > 20 ? "long" : undefined}>
            {cell}
          </th>
        ) : (
          <td key={index} class={columns[index]?.numeric ? "number" : cell.length > 30 ? "long" : undefined}>
            {cell}
          </td>
        ),
      )}
    </tr>
  );
}

/** `current` gives the table once it shows the user's last change. */
export function TableView({ table, current }: { table: Table; current(): Promise<Table> }) {
  const { title, columns, note } = table;
  const [rows, more] = useFirst(table.rows, Math.min(60, Math.ceil(CELLS_AT_ONCE / columns.length)));
  const hasActions = table.rows.some(({ change }) => change);
  const meanings = new Map(columns.flatMap(({ title, help }) => (help ? [[title, help] as const] : [])));
  const save = () => current().then((table) => download(tableCsv(table), table.title, "csv"), sayWhy);
  return (
    <div class="table">
      <div class="titled">
        <h3>{title}</h3>
        <button type="button" class="quiet" onClick={() => copyTable(current().then(tableForClipboard))}>
          {t("Copy", "コピー")}
        </button>
        <button type="button" class="quiet" onClick={save}>
          CSV
        </button>
      </div>
      <Scroller label={title}>
        <table>
          <thead>
            <tr>
              {hasActions && <td />}
              {columns.map(({ title, numeric, help }, index) =>
                title ? (
                  <th key={index} scope="col" class={numeric ? "number" : undefined} title={help}>
                    {title}
                  </th>
                ) : (
                  <td key={index} />
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <RowView key={index} row={row} columns={columns} hasActions={hasActions} />
            ))}
          </tbody>
        </table>
      </Scroller>
      {more}
      {note && <p class="hint">{note}</p>}
      {meanings.size > 0 && (
        <Fold title={t("What the columns mean", "各列の意味")}>
          <dl>
            {[...meanings].map(([term, help]) => (
              <div key={term}>
                <dt>{term}</dt>
                <dd>{help}</dd>
              </div>
            ))}
          </dl>
        </Fold>
      )}
    </div>
  );
}
