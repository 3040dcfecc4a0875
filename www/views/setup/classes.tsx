// The settings of a class analysis.

import type { ClassShape, ColumnPreview, Family, Preview, Settings } from "#wasm/core.js";
import { classShapes, defaults } from "#wasm/core.js";
import { change } from "../../state/actions";
import { familiesOf, findsRatings } from "../../state/consistent";
import { language, settings } from "../../state/store";
import { t } from "../../text";
import { Check, Checks, NumberEntry, type Option, Select } from "../fields";

/** The model that the user picked may not be among the new ones. */
const refit = (changes: Settings) => change({ ...changes, model: undefined, finish: undefined });

const upTo = (most: number) => Array.from({ length: most }, (_, index) => index + 1);

/** Items that were just ticked are in the settings before they are in the preview. */
function items(read: Preview): Map<string, Family> {
  const { categorical = read.categoricalItems, numeric = read.numericItems, families = {} } = settings.value;
  const listed = (names: string[], family: Family) => names.map((name) => [name, family] as const);
  return new Map([...listed(categorical, "nominal"), ...listed(numeric, "normal"), ...Object.entries(families)]);
}

export function Items({ read }: { read: Preview }) {
  const chosen = items(read);
  const usable = read.variables.filter(({ name, type }) => type !== "ignored" || chosen.has(name));
  const choose = (isChosen: (column: ColumnPreview) => boolean) => {
    const picked = usable.filter(isChosen);
    const names = (isNumeric: boolean) =>
      picked.filter(({ type }) => (type === "numeric") === isNumeric).map(({ name }) => name);
    const families = familiesOf(settings.peek(), (name) => picked.some((column) => column.name === name));
    refit({ categorical: names(false), numeric: names(true), families, ratings: findsRatings(settings.peek()) });
  };
  const option = (column: ColumnPreview) => ({
    label: `${column.name}${column.label ? `: ${column.label}` : ""}${column.type === "numeric" ? t(" (number)", "（数値）") : ""}`,
    checked: chosen.has(column.name),
    onChange: (isChosen: boolean) => choose((other) => (other === column ? isChosen : chosen.has(other.name))),
  });
  return (
    <div class="items">
      <Checks
        label={t(`Items that define the groups (${chosen.size})`, `グループ分けに使う項目（${chosen.size}）`)}
        options={usable.map(option)}
      />
      {usable.length > 3 && (
        <p class="hint">
          {t(
            "Leave background such as age or region unticked: you can compare the groups by it afterwards.",
            "年齢や地域などの属性はチェックせずにおくと、あとでグループを比べるのに使えます。",
          )}
        </p>
      )}
      {usable.length > 3 && (
        <div class="row">
          <button type="button" class="quiet" onClick={() => choose(() => true)}>
            {t("All", "すべて選択")}
          </button>
          <button type="button" class="quiet" onClick={() => choose(() => false)}>
            {t("None", "すべて解除")}
          </button>
        </div>
      )}
    </div>
  );
}

export function ClassOptions({ read }: { read: Preview }) {
  const { classes = defaults().classes } = settings.value;
  const options = upTo(defaults().mostClasses).map(
    (most): Option<string> => [upTo(most).join(", "), most === 1 ? "1" : t(`1 to ${most}`, `1〜${most}`)],
  );
  const value = classes.join(", ");
  if (!options.some(([list]) => list === value)) options.unshift([value, value]);
  return (
    <>
      <Items read={read} />
      <Select
        label={t("Numbers of classes to compare", "比較するクラス数")}
        value={value}
        options={options}
        onChange={(list) => refit({ classes: list.split(", ").map(Number) })}
      />
    </>
  );
}

export function MoreClassOptions({ read }: { read: Preview }) {
  const { starts, iterations, styles, weakPrior = false } = settings.value;
  const dimensions = [...items(read).values()].filter((family) => family === "normal").length;
  const [chosenItems, ratings] = [items(read), findsRatings(settings.value)];
  const hasScales = read.variables.some(
    ({ name, ordered, levelCount }) => chosenItems.has(name) && ordered && levelCount > 2,
  );
  const shapes = classShapes(dimensions, language.value);
  const codes = shapes.map(({ code }) => code);
  const chosen = settings.value.covariance ?? defaults(dimensions).covariance;
  const option = ({ code, label }: ClassShape) => ({
    label,
    checked: chosen.includes(code),
    onChange: (isChosen: boolean) =>
      refit({ covariance: codes.filter((other) => (other === code ? isChosen : chosen.includes(other))) }),
  });
  return (
    <>
      {dimensions > 0 && (
        <Checks label={t("Shapes of the classes to compare", "比較するクラスの形")} options={shapes.map(option)} />
      )}
      {hasScales && (
        <Check
          label={t("Use the order of ratings", "評定尺度の順序を使う")}
          checked={ratings}
          onChange={(ratings) => refit({ ratings })}
        />
      )}
      {hasScales && ratings && (
        <Select
          label={t("Styles of using the scale's ends", "尺度の両端の使い方（回答スタイル）")}
          value={styles}
          options={[
            [undefined, t("automatic", "自動")],
            [1, t("Everyone is alike", "全員同じ")],
            [2, t("2 styles", "2種類")],
            [3, t("3 styles", "3種類")],
          ]}
          onChange={(styles) => refit({ styles })}
        />
      )}
      <Check
        label={t("Weak prior, to keep estimates off 0", "弱い事前分布（推定値が0になるのを防ぐ）")}
        checked={weakPrior}
        onChange={(weakPrior) => change({ weakPrior })}
      />
      <div class="row fields">
        <NumberEntry
          label={t("Random starts", "初期値の数")}
          isWhole
          value={starts}
          placeholder={t("automatic", "自動")}
          onChange={(starts) => change({ starts, rounds: undefined })}
        />
        <NumberEntry
          label={t("Most iterations", "反復回数の上限")}
          isWhole
          value={iterations}
          placeholder={String(defaults().iterations)}
          onChange={(iterations) => change({ iterations })}
        />
      </div>
    </>
  );
}
