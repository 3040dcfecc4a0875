// One view for each kind of block in the document.

import { useMemo } from "preact/hooks";
import type { Block, Control } from "#wasm/core.js";
import { currentExhibit } from "../../effects/exports";
import { Checks, Fold, type Option, Select, Switch } from "../fields";
import { apply } from "./apply";
import { Cards } from "./cards";
import { Figure } from "./figure";
import { Points } from "./points";
import { TableView } from "./table";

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
      return <TableView table={block.table} current={async () => (await currentExhibit(block)).table} />;
    case "figure":
      return <Figure figure={block} />;
    case "classes":
      return <Cards naming={block.naming} cards={block.cards} />;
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
