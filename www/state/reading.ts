// Changes to how the data is read.

import type { LevelSettings, Preview, ReadSettings, Settings, SidePreview, VariableSettings } from "#wasm/core.js";
import { change } from "./actions";
import { settings } from "./store";

/** The type makes this list complete. */
const UNSET: Record<keyof ReadSettings, undefined> = {
  count: undefined,
  weight: undefined,
  missing: undefined,
  sheet: undefined,
  separator: undefined,
  decimal: undefined,
  shape: undefined,
  firstRow: undefined,
  lastRow: undefined,
  headerRows: undefined,
  rowLabels: undefined,
  totals: undefined,
  keepNotes: undefined,
  padRows: undefined,
  emptyAsZero: undefined,
  subtractPart: undefined,
  keepSpellings: undefined,
  variables: undefined,
  rowLevels: undefined,
  columnLevels: undefined,
  filters: undefined,
  answered: undefined,
};

/** Choices of columns, which mean nothing once the table's layout has changed. */
export const NO_COLUMNS: Settings = {
  analysis: "describe",
  rows: undefined,
  columns: undefined,
  split: undefined,
  scan: undefined,
  categorical: undefined,
  numeric: undefined,
  families: undefined,
  ratings: undefined,
  covariates: undefined,
  compare: undefined,
  predictors: undefined,
  model: undefined,
  finish: undefined,
};

/** Replaces all the settings of reading, as a notice's choice or another sheet does. */
export function replaceReading(reading: ReadSettings): void {
  const before = settings.peek();
  const isSameLayout = (["sheet", "shape", "firstRow", "headerRows", "separator"] as const).every(
    (key) => reading[key] === before[key],
  );
  change({ ...UNSET, ...reading, ...(isSameLayout ? {} : NO_COLUMNS) });
}

export function changeVariable(name: string, changes: VariableSettings): void {
  const { variables = {} } = settings.peek();
  change({ variables: { ...variables, [name]: { ...variables[name], ...changes } } });
}

interface Side {
  side: SidePreview | undefined;
  name: "rowName" | "columnName";
  levels: "rowLevels" | "columnLevels";
}

/** The rows and the columns of a table of counts as they are shown, with the settings that name them as pasted. */
export function sidesOnScreen({ rowSide, columnSide }: Preview, { transpose }: Settings): [Side, Side] {
  const rows: Side = { side: rowSide, name: "rowName", levels: "rowLevels" };
  const columns: Side = { side: columnSide, name: "columnName", levels: "columnLevels" };
  return transpose ? [columns, rows] : [rows, columns];
}

/** Gives every level that is now called `label` a new name. Levels with one name become one. */
export function renamed(levels: LevelSettings, label: string, name: string): LevelSettings {
  const earlier = Object.entries(levels.merge ?? {}).map(([from, to]) => [from, to === label ? name : to]);
  const order = levels.order?.map((level) => (level === label ? name : level));
  return { ...levels, merge: { [label]: name, ...Object.fromEntries(earlier) }, order: order && [...new Set(order)] };
}
