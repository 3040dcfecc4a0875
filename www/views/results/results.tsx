// The document's sections, of which the folded ones are worked out when they are opened.

import type { Block, Heading } from "#wasm/core.js";
import { copy } from "../../save";
import { change, toggle } from "../../state/actions";
import { failure, fresh, isOpen, outline, sections, settings } from "../../state/store";
import { t } from "../../text";
import { NumberEntry } from "../fields";
import { BlockView } from "./blocks";
import { NewRows } from "./new-rows";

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

/** The sentences of a section, for a slide or a paper. */
function CopyText({ blocks }: { blocks: Block[] }) {
  const lines = blocks.flatMap((block) =>
    block.kind === "points" ? block.points.map(({ text }) => text) : "text" in block ? [block.text] : [],
  );
  return (
    <button type="button" class="quiet" onClick={() => copy({ "text/plain": lines.join("\n") })}>
      {t("Copy the text", "文章をコピー")}
    </button>
  );
}

function Section({ heading }: { heading: Heading }) {
  const { id, title } = heading;
  const [blocks, open, isFresh] = [sections.value[id], isOpen(heading), fresh.value.includes(id)];
  const isStale = open && !isFresh;
  return (
    <section id={id} class={`card section ${isStale ? "stale" : ""}`} aria-busy={isStale && !failure.value}>
      <h2 class={id === "answer" ? "unseen" : undefined}>
        {id === "answer" ? (
          title
        ) : (
          <button type="button" class="opener" aria-expanded={open} onClick={() => toggle(id, !open)}>
            {title}
          </button>
        )}
        {isStale && failure.value && <span class="kind">{t("out of date", "設定変更前の結果")}</span>}
      </h2>
      {open && (
        <div class="stack">
          {blocks?.map((block, index) => <BlockView key={`${index}${block.kind}`} block={block} />) ?? (
            <p class="hint">{t("Calculating…", "計算中…")}</p>
          )}
          {blocks && isFresh && (id === "answer" || id === "methods") && <CopyText blocks={blocks} />}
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
