// One view for each kind of block in the document.

import { useMemo } from "preact/hooks";
import type { Block, Card, Control, Point } from "#wasm/core.js";
import { seriesColour } from "#wasm/core.js";
import { change } from "../../state/actions";
import { settings } from "../../state/store";
import { t } from "../../text";
import { Checks, Entry, Fold, type Option, Select, Switch } from "../fields";
import { apply } from "./apply";
import { Figure } from "./figure";
import { TableView } from "./table";

function Points({ points }: { points: Point[] }) {
  return (
    <ul class="points">
      {points.map(({ up, text }) => (
        <li key={text} class={up ? "up" : "down"}>
          {text}
        </li>
      ))}
    </ul>
  );
}

function Cards({ model, fit, cards }: { model: string; fit: number; cards: Card[] }) {
  const { names, namedFits, namedMarks } = settings.value;
  // A name that was just typed is in the settings before it is on the cards.
  const current = cards.map(({ name }, index) => (namedFits?.[model] === fit ? (names?.[model]?.[index] ?? "") : name));
  const rename = (index: number, name: string) =>
    change({
      names: { ...names, [model]: current.with(index, name) },
      namedFits: { ...namedFits, [model]: fit },
      namedMarks: { ...namedMarks, [model]: cards.map(({ marks }) => marks) },
    });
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

function ControlView({ control: { label, style, options } }: { control: Control }) {
  const listed = options.map((option): Option<typeof option | undefined> => [option, option.label]);
  const chooser = {
    label,
    options: listed,
    value: options.find(({ selected }) => selected),
    onChange: (option?: (typeof options)[number]) => option && apply(option.settings),
  };
  switch (style) {
    case "select":
      return <Select {...chooser} />;
    case "switch":
      return (
        <div class="field switched">
          <span>{label}</span>
          <Switch {...chooser} />
        </div>
      );
    case "checks":
      return (
        <Checks
          label={label}
          options={options.map(({ label, selected, settings }) => ({
            label,
            checked: selected,
            onChange: () => apply(settings),
          }))}
        />
      );
    case "buttons":
      return options.map(({ label, selected, settings }) => (
        <button key={label} type="button" disabled={selected} onClick={() => apply(settings)}>
          {label}
        </button>
      ));
  }
}

function render(block: Block) {
  switch (block.kind) {
    case "headline":
      return <p class="headline">{block.text}</p>;
    case "paragraph":
      return <p>{block.text}</p>;
    case "points":
      return <Points points={block.points} />;
    case "note":
      return (
        <div class={`note ${block.tone}`}>
          <p>
            {block.title && <strong>{block.title}</strong>}
            {block.text}
          </p>
        </div>
      );
    case "table":
      return <TableView table={block.table} />;
    case "figure":
      return <Figure title={block.title} caption={block.caption} chart={block.chart} />;
    case "classes":
      return <Cards model={block.key} fit={block.fit} cards={block.cards} />;
    case "fold":
      return (
        <Fold title={block.title}>
          {block.blocks.map((inner, index) => (
            <BlockView key={index} block={inner} />
          ))}
        </Fold>
      );
    case "controls":
      return (
        <div class="row fields">
          {block.controls.map((control) => (
            <ControlView key={control.label} control={control} />
          ))}
        </div>
      );
  }
}

/** A block is rendered once, however often its section is. */
export function BlockView({ block }: { block: Block }) {
  return useMemo(() => render(block), [block]);
}
