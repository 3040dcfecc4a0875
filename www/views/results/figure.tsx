// A chart on a canvas. Rust lays it out and paints it; this only says when, and how wide.

import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Block, chartTable, Picture } from "#wasm/core.js";
import { currentExhibit } from "../../effects/exports";
import { download, sayWhy } from "../../save";
import { t } from "../../text";
import { apply } from "./apply";
import { TableView } from "./table";

/** Saved charts are light and of one width, whatever the window. */
const SAVED_WIDTH = 760;
const SAVED_PIXEL_RATIO = 3;

const ruler = document.createElement("canvas");
const darkness = matchMedia("(prefers-color-scheme: dark)");
const isDark = signal(darkness.matches);
darkness.addEventListener("change", () => (isDark.value = darkness.matches));

type FigureBlock = Extract<Block, { kind: "figure" }>;

interface Hover {
  hint: string;
  x: number;
  y: number;
  isClickable: boolean;
}

async function save(shown: FigureBlock, format: "svg" | "png"): Promise<void> {
  const { chart, title, caption } = await currentExhibit(shown);
  const picture = new Picture(chart, SAVED_WIDTH, false, ruler, title, caption);
  if (format === "svg") {
    download(picture.svg(), title, format);
  } else {
    const canvas = document.createElement("canvas");
    picture.paint(canvas, SAVED_PIXEL_RATIO);
    canvas.toBlob((blob) => blob && download(blob, title, format));
  }
  picture.free();
}

function Canvas({ chart, title }: { chart: Uint8Array; title: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const picture = useRef<Picture | undefined>(undefined);
  const width = useSignal(0);
  const hover = useSignal<Hover | undefined>(undefined);

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const observer = new ResizeObserver(() => (width.value = element.clientWidth));
    width.value = element.clientWidth;
    observer.observe(element);
    return () => {
      observer.disconnect();
      picture.current?.free();
    };
  }, []);

  useLayoutEffect(() => {
    // One task for each chart, so that many of them cannot block the page.
    const turn = setTimeout(() => {
      if (width.value === 0 || !canvas.current) return;
      picture.current?.free();
      picture.current = new Picture(chart, width.value, isDark.value, ruler, "", "");
      picture.current.paint(canvas.current, devicePixelRatio);
    });
    return () => clearTimeout(turn);
  }, [chart, width.value, isDark.value]);

  const point = ({ offsetX: x, offsetY: y }: MouseEvent) => {
    const [hint, change] = picture.current?.regionAt(x, y) ?? [];
    hover.value = hint ? { hint, x, y, isClickable: change !== undefined } : undefined;
    return change;
  };
  const click = (event: MouseEvent) => {
    const change = point(event);
    if (change) apply(JSON.parse(change));
  };
  const tip = hover.value;
  const isRight = tip && tip.x > width.value / 2;
  return (
    <div class="canvas">
      <canvas
        ref={canvas}
        width={800}
        height={0}
        role="img"
        aria-label={title}
        class={tip?.isClickable ? "clickable" : undefined}
        onPointerMove={point}
        onPointerLeave={() => (hover.value = undefined)}
        onClick={click}
      />
      {tip && (
        <div
          class="tip"
          style={{
            top: `${tip.y + 14}px`,
            [isRight ? "right" : "left"]: `${(isRight ? width.value - tip.x : tip.x) + 10}px`,
            [isRight ? "left" : "right"]: "auto",
          }}
        >
          {tip.hint}
        </div>
      )}
    </div>
  );
}

export function Figure({ figure }: { figure: FigureBlock }) {
  const { title, caption, chart } = figure;
  const showsTable = useSignal(false);
  const table = useMemo(() => showsTable.value && chartTable(chart, title), [chart, title, showsTable.value]);
  const currentTable = () => currentExhibit(figure).then(({ chart, title }) => chartTable(chart, title));
  return (
    <figure>
      <div class="titled">
        <h3>{title}</h3>
        <button
          type="button"
          class="quiet"
          aria-pressed={showsTable.value}
          onClick={() => (showsTable.value = !showsTable.value)}
        >
          {t("Table", "表")}
        </button>
        <button type="button" class="quiet" onClick={() => save(figure, "png").catch(sayWhy)}>
          PNG
        </button>
        <button type="button" class="quiet" onClick={() => save(figure, "svg").catch(sayWhy)}>
          SVG
        </button>
      </div>
      <Canvas chart={chart} title={title} />
      {table && <TableView table={table} current={currentTable} />}
      <figcaption class="hint">{caption}</figcaption>
    </figure>
  );
}
