// The levels of one column, or of one side of a table of counts.

import type { LevelCount, LevelSettings } from "#wasm/core.js";
import { renamed } from "../../state/reading";
import { count, t } from "../../text";
import { Check, Entry, useFirst } from "../fields";

interface Props {
  levels: LevelCount[];
  isOrdered: boolean;
  chosen: LevelSettings;
  onChange(levels: LevelSettings): void;
}

export function Levels({ levels, isOrdered, chosen, onChange }: Props) {
  const [shown, more] = useFirst(levels, 40);
  const labels = levels.map(({ label }) => label);
  const move = (label: string, to: number) =>
    onChange({ ...chosen, order: labels.filter((other) => other !== label).toSpliced(to, 0, label) });
  const tool = (sign: string, name: string, disabled: boolean, onClick: () => void) => (
    <button type="button" class="quiet" aria-label={name} title={name} disabled={disabled} onClick={onClick}>
      {sign}
    </button>
  );
  return (
    <div class="levels stack">
      <Check
        label={t("These levels have an order", "水準に順序がある")}
        checked={isOrdered}
        onChange={(ordered) => onChange({ ...chosen, ordered })}
      />
      <p class="hint">
        {t("Give two levels the same name to merge them.", "同じ名前にした水準は1つにまとめられます。")}
      </p>
      <ol>
        {shown.map(({ label, count: cases }, index) => (
          <li key={label}>
            <Entry
              isBare
              label={t(`Name of ${label}`, `${label}の名前`)}
              value={label}
              onChange={(name) => name.trim() && onChange(renamed(chosen, label, name.trim()))}
            />
            <span class="hint">{count(cases)}</span>
            {tool("↑", t(`Move ${label} up`, `${label}を上へ`), index === 0, () => move(label, index - 1))}
            {tool("↓", t(`Move ${label} down`, `${label}を下へ`), index === levels.length - 1, () =>
              move(label, index + 1),
            )}
            {tool("✕", t(`Leave out ${label}`, `${label}を除外`), false, () =>
              onChange({ ...chosen, leaveOut: [...(chosen.leaveOut ?? []), label] }),
            )}
          </li>
        ))}
      </ol>
      {more}
      {Object.keys(chosen).length > 0 && (
        <button type="button" class="quiet" onClick={() => onChange({})}>
          {t("Restore the levels", "水準を元に戻す")}
        </button>
      )}
    </div>
  );
}
