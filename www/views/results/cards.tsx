// One card for each class, where the user names it.

import { useSignal } from "@preact/signals";
import { type Card, classNames, type Naming, renameClass, seriesColour } from "#wasm/core.js";
import { change } from "../../state/actions";
import { language, settings } from "../../state/store";
import { t } from "../../text";
import { Entry } from "../fields";
import { Points } from "./points";

export function Cards({ naming, cards }: { naming: Naming; cards: Card[] }) {
  const clash = useSignal<{ wanted: string; given: string } | undefined>(undefined);
  const current = classNames(naming, JSON.stringify(settings.value));
  const rename = (index: number, typed: string) => {
    const renamed = renameClass(naming, JSON.stringify(settings.peek()), index, typed, language.peek());
    const [wanted, given] = [typed.trim(), renamed.label];
    clash.value = given === wanted ? undefined : { wanted, given };
    change(renamed.settings);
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
