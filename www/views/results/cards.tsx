// One card for each class, where the user names it.

import { useSignal } from "@preact/signals";
import { type Card, seriesColour } from "#wasm/core.js";
import { change } from "../../state/actions";
import { settings } from "../../state/store";
import { t } from "../../text";
import { Entry } from "../fields";
import { Points } from "./points";

/** Adds a number to a name that is taken. Names that differ only in case or character width count as the same. */
function distinctName(wanted: string, taken: string[]): string {
  const folded = (name: string) => name.trim().normalize("NFKC").toLowerCase();
  const isTaken = (name: string) => name !== "" && taken.some((other) => folded(other) === folded(name));
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted} (${number})`;
  return name;
}

export function Cards({ model, fit, cards }: { model: string; fit: number; cards: Card[] }) {
  const { names, namedFits, namedMarks } = settings.value;
  const clash = useSignal<{ wanted: string; given: string } | undefined>(undefined);
  // A name that was just typed is in the settings before it is on the cards.
  const current = cards.map(({ name }, index) => (namedFits?.[model] === fit ? (names?.[model]?.[index] ?? "") : name));
  const rename = (index: number, typed: string) => {
    const wanted = typed.trim();
    // Another class's number is taken too, since that class gets it back when its name is cleared.
    const taken = [...current.toSpliced(index, 1), ...cards.toSpliced(index, 1).map(({ number }) => number)];
    const given = distinctName(wanted, taken);
    clash.value = given === wanted ? undefined : { wanted, given };
    change({
      names: { ...names, [model]: current.with(index, given) },
      namedFits: { ...namedFits, [model]: fit },
      namedMarks: { ...namedMarks, [model]: cards.map(({ marks }) => marks) },
    });
  };
  const { wanted, given } = clash.value ?? {};
  return (
    <div class="stack">
      <div class="classes">
        {cards.map(({ number, share, traits, remark }, index) => (
          <div key={number} class="class" style={{ borderTopColor: seriesColour(index) }}>
            <div>
              <Entry
                isBare
                label={t(`Name of ${number}`, `${number}の名前`)}
                placeholder={number}
                value={current[index] ?? ""}
                onChange={(name) => rename(index, name)}
              />
              <strong>{share}</strong>
            </div>
            {current[index] === given && (
              <p class="clash" role="alert">
                {t(
                  `Another class is called “${wanted}”, so this one got a number.`,
                  `「${wanted}」は別のクラスの名前なので、番号をつけました。`,
                )}
              </p>
            )}
            {remark ? <p class="hint">{remark}</p> : <Points points={traits} />}
          </div>
        ))}
      </div>
      <p class="hint">
        {t(
          "Click a class's name to change it. The name follows into every table, chart and export.",
          "クラス名はクリックして変更できます。すべての表・図・保存ファイルに反映されます。",
        )}
      </p>
    </div>
  );
}
