// Every change of the settings passes through here, so that a change to one setting carries the others along.

import type { Filter, Kind, Preview, Settings } from "#wasm/core.js";

/** `preview` is what was read before the change. */
export function consistent(before: Settings, changes: Settings, preview: Preview | undefined): Settings {
  const asked = { ...before, ...changes };
  const kinds = newKinds(before, asked);
  const settings = withoutItems({ ...asked, ...movedItems(asked, kinds, preview) }, kinds);
  const filters = settings.filters?.map((filter) => followLevels(filter, before, settings, preview));
  return { ...settings, ...remainingSides(settings, kinds, preview), filters };
}

/** The columns whose type this change sets. A weight or a count can be nothing else, like a column that is not used. */
function newKinds(before: Settings, after: Settings): Map<string, Kind> {
  const kinds = new Map<string, Kind>();
  for (const [name, { type }] of Object.entries(after.variables ?? {})) {
    if (type !== undefined && type !== before.variables?.[name]?.type) kinds.set(name, type);
  }
  for (const role of ["weight", "count"] as const) {
    const name = after[role];
    if (name && name !== before[role]) kinds.set(name, "ignored");
  }
  return kinds;
}

/** A family makes its column an item by itself, so it must go when the item does. */
export function familiesOf({ families }: Settings, stays: (name: string) => boolean): Settings["families"] {
  return families && Object.fromEntries(Object.entries(families).filter(([name]) => stays(name)));
}

/** Proposed items may be ratings, and named ones are not. So a change that first names the items must keep this. */
export function findsRatings({ ratings, categorical, numeric, families }: Settings): boolean {
  return ratings ?? !(categorical || numeric || Object.keys(families ?? {}).length > 0);
}

/** Puts each item in the list for its new type, or in neither. */
function movedItems(settings: Settings, kinds: Map<string, Kind>, preview: Preview | undefined): Settings {
  // Until the items are chosen or fitted, the engine proposes them afresh.
  const areSettled = settings.analysis === "classes" || settings.categorical || settings.numeric || settings.families;
  if (kinds.size === 0 || !areSettled) return {};
  const { categorical = preview?.categoricalItems, numeric = preview?.numericItems } = settings;
  if (!categorical && !numeric) return {};
  const items = [...(categorical ?? []), ...(numeric ?? [])];
  const kindOf = (name: string): Kind => kinds.get(name) ?? (numeric?.includes(name) ? "numeric" : "categorical");
  const moved: Settings = {
    categorical: items.filter((name) => kindOf(name) === "categorical"),
    numeric: items.filter((name) => kindOf(name) === "numeric"),
    families: familiesOf(settings, (name) => !kinds.has(name)),
    ratings: findsRatings(settings),
  };
  // The model that the user picked may not be among those of the new items.
  return [...items, ...Object.keys(settings.families ?? {})].some((name) => kinds.has(name))
    ? { ...moved, model: undefined, finish: undefined }
    : moved;
}

/** Only a column that is in use and is no item can predict or describe the classes. */
function withoutItems(settings: Settings, kinds: Map<string, Kind>): Settings {
  const { categorical = [], numeric, families = {}, compare } = settings;
  const items = new Set([...categorical, ...(numeric ?? []), ...Object.keys(families)]);
  const isFree = (name: string) => !items.has(name) && kinds.get(name) !== "ignored";
  return {
    ...settings,
    covariates: settings.covariates?.filter(isFree),
    predictors: settings.predictors?.filter(isFree),
    compare: compare ? [compare].flat().filter(isFree) : undefined,
    factors: settings.factors?.filter((name) => !kinds.has(name)),
    slopes: settings.slopes?.filter((name) => !kinds.has(name)),
    plotted: settings.plotted?.filter((name) => numeric?.includes(name) ?? true),
  };
}

/** A cross table takes only columns of categories. When one side goes, the other stays where it is. */
function remainingSides(settings: Settings, kinds: Map<string, Kind>, preview: Preview | undefined): Settings {
  const hasGone = (name?: string) => name !== undefined && (kinds.get(name) ?? "categorical") !== "categorical";
  const shown = settings.analysis === "crosstab" ? preview?.sides : undefined;
  const { rows = shown?.[0], columns = shown?.[1], split } = settings;
  if (![rows, columns, split].some(hasGone)) return {};
  const remaining = (name?: string) => (hasGone(name) ? undefined : name);
  return { rows: remaining(rows), columns: remaining(columns), split: remaining(split) };
}

/** A filter names levels by their present labels. After renaming or merging it keeps every level that holds a kept row. */
function followLevels(filter: Filter, before: Settings, after: Settings, preview: Preview | undefined): Filter {
  const mergesOf = ({ variables }: Settings) =>
    new Map(Object.entries(variables?.[filter.column]?.levels?.merge ?? {}));
  const [oldLabels, newLabels] = [mergesOf(before), mergesOf(after)];
  if (filter.keep === undefined || JSON.stringify([...oldLabels]) === JSON.stringify([...newLabels])) return filter;
  const kept = filter.keep.map(String);
  // A restored level's former name stays in `keep`. Giving that name to another level must not tick it.
  const levels = preview?.variables.find(({ name }) => name === filter.column)?.levels;
  const isReused = (label: string) =>
    [...newLabels.values()].includes(label) && levels?.every((level) => level.label !== label);
  const labelsInData = [...oldLabels.keys(), ...kept.filter((label) => !isReused(label))];
  const keep = labelsInData
    .filter((label) => kept.includes(oldLabels.get(label) ?? label))
    .map((label) => newLabels.get(label) ?? label);
  return { ...filter, keep: [...new Set(keep)] };
}
