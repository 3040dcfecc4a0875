// The document's sections, of which the folded ones are worked out when they are opened.

import { computed } from "@preact/signals";
import type { Block, Heading, SectionId } from "#wasm/core.js";
import { currentBlocks } from "../../effects/exports";
import { copyText } from "../../save";
import { change } from "../../state/actions";
import { isOpen } from "../../state/model";
import { dispatch, failure, outline, results, run, settings, work } from "../../state/store";
import { t } from "../../text";
import { NumberEntry } from "../fields";
import { BlockView } from "./blocks";
import { NewRows } from "./new-rows";

const hasStopped = computed(() => run.value.is === "stopped");

function GapSize() {
  const { cell } = settings.value;
  return (
    <div class="row fields">
      <NumberEntry
        label={t("Smallest gap that matters (points)", "意味のある差の最小値（ポイント）")}
        unit={100}
        placeholder="1"
        value={cell?.size}
        onChange={(size) => change({ cell: { ...cell, size } })}
      />
    </div>
  );
}

function sentences(block: Block): string[] {
  if (block.kind === "points") return block.points.map(({ text }) => text);
  if (block.kind !== "classes") return "text" in block ? [block.text] : [];
  return block.cards.flatMap(({ number, share, traits, remark }, index) => {
    const title = block.naming.names[index] || number;
    const lines = remark ? [remark] : traits.map(({ up, text }) => `${up ? "▲" : "▼"} ${text}`);
    return [t(`${title} (${share})`, `${title}（${share}）`), ...lines];
  });
}

/** The sentences of a section, for a slide or a paper. */
function CopyText({ id }: { id: SectionId }) {
  const copy = () => copyText(currentBlocks(id).then((blocks) => blocks.flatMap(sentences).join("\n")));
  return (
    <button type="button" class="quiet" onClick={copy}>
      {t("Copy the text", "文章をコピー")}
    </button>
  );
}

/** A block keeps its element, and so its place and focus, when one of another kind appears above it. */
function keyOf(blocks: Block[], index: number): string {
  const kind = blocks[index]?.kind;
  return `${kind}${blocks.slice(0, index).filter((block) => block.kind === kind).length}`;
}

function Section({ heading }: { heading: Heading }) {
  const { id, title } = heading;
  const blocks = results.value.sections[id];
  const open = isOpen(work.value, heading);
  const isStale = open && !results.value.fresh.includes(id);
  return (
    <section id={id} class={`card section ${isStale ? "stale" : ""}`} aria-busy={isStale && !hasStopped.value}>
      <h2 class={id === "answer" ? "unseen" : undefined}>
        {id === "answer" ? (
          title
        ) : (
          <button
            type="button"
            class="opener"
            aria-expanded={open}
            onClick={() => dispatch({ type: "toggled", id, isOpen: !open })}
          >
            {title}
          </button>
        )}
        {isStale && failure.value && <span class="kind">{t("out of date", "設定変更前の結果")}</span>}
      </h2>
      {open && (
        <div class="stack">
          {blocks?.map((block, index) => <BlockView key={keyOf(blocks, index)} block={block} />) ?? (
            <p class="hint">{t("Calculating…", "計算中…")}</p>
          )}
          {blocks && !(isStale && failure.value) && (id === "answer" || id === "methods") && <CopyText id={id} />}
          {id === "cell" && <GapSize />}
          {id === "rows" && <NewRows />}
        </div>
      )}
    </section>
  );
}

export function Results() {
  return (
    <div class="results">
      {outline.value.map((heading) => (
        <Section key={heading.id} heading={heading} />
      ))}
    </div>
  );
}
