// Keeps the results in step with the input and the settings.

import { batch } from "@preact/signals";
import type { Remote } from "comlink";
import type { Analysis, Decision, JobState, Preview } from "#wasm/core.js";
import { type CoreThread, prepareDrawing, spawn } from "../engine/core";
import { isDecision, refusal } from "../engine/decision";
import { Pool } from "../engine/pool";
import { convert, stopConverting } from "../engine/readers";
import { Stopped } from "../engine/thread";
import type { WorkerApi } from "../engine/worker";
import { language, t } from "../text";
import * as store from "./store";

const spawnData = () => spawn("data", (done) => show("analyse", done));
let data: CoreThread = spawnData();
/** The projects whose own settings have been taken. Opened again, as by Undo, they keep the user's. */
const adopted = new WeakSet<store.Input>();
/** The input that the data worker holds, and the one last asked for. */
let opened: store.Input | undefined;
let requested: store.Input | undefined;
/** Counts the changes, so that an answer to an older request is not shown. */
let revision = 0;
let isUpdating = false;
let job: JobState | undefined;

const pool = new Pool({
  progress(state) {
    job = state;
    if (state) show(state.phase, state.done);
  },
  news: () => void redisplay(),
  failure: fail,
});

// A failure shows when the first input needs the module.
prepareDrawing().catch(() => {});

function show(phase: store.Activity["phase"], done?: number): void {
  const before = store.activity.peek();
  if (before?.phase !== phase || Math.abs((done ?? 0) - (before.done ?? 0)) >= 0.01) {
    const isSameWork = before?.phase === phase && (done ?? 0) >= (before.done ?? 0);
    store.activity.value = { phase, done, since: isSameWork ? before.since : performance.now() };
  }
}

/** After a crash the data worker is replaced. The page still has the input, so nothing is lost. */
function explain(error: unknown): Decision {
  if (isDecision(error)) return error;
  data.stop();
  pool.stop();
  job = undefined;
  return refusal(
    t(
      "The calculation stopped, probably for lack of memory. Your data is still here: try again, or with fewer rows, items or classes.",
      "計算が止まりました。メモリが足りなかった可能性があります。データは残っています。もう一度試すか、行・項目・クラスの数を減らしてください。",
    ),
    "crashed",
  );
}

function fail(error: unknown): void {
  // The worker was ended for being slow to stop, after newer work had been given to it.
  if (error instanceof Stopped) return void (store.failure.peek() ?? update());
  batch(() => {
    store.failure.value = explain(error);
    store.exportable.value = [];
    store.activity.value = undefined;
  });
}

/** A request that changes nothing, such as an export. It throws a `Decision`. */
export function ask<T>(request: (api: Remote<WorkerApi>) => Promise<T>): Promise<T> {
  return data.call(request).catch((error) => {
    if (!isDecision(error)) fail(error);
    throw isDecision(error) ? error : (store.failure.peek() ?? refusal(t("Cancelled.", "中止しました。"), "cancelled"));
  });
}

/** Call after any change. Changes that come while one is being worked on are taken together. */
export async function update(): Promise<void> {
  revision++;
  batch(() => {
    store.fresh.value = [];
    store.exportable.value = [];
    store.failure.value = undefined;
  });
  // Work on data that has been replaced is not waited for.
  if (store.input.peek() !== requested) abort();
  requested = store.input.peek();
  if (isUpdating) return;
  isUpdating = true;
  for (let worked = -1; worked !== revision; ) {
    worked = revision;
    // A cancel or a crash ends the work as a change does, but does not start it again.
    const isCurrent = () => worked === revision && store.failure.peek() === undefined;
    await work(isCurrent).catch((error) => isCurrent() && fail(error));
  }
  isUpdating = false;
}

async function work(isCurrent: () => boolean): Promise<void> {
  const input = store.input.peek();
  if (input === undefined) return settle();
  show("read");
  try {
    await prepareDrawing();
    if (!data.isAlive) [data, opened] = [spawnData(), undefined];
    await read(input, isCurrent);
  } catch (error) {
    if (!isDecision(error) || !isCurrent()) throw error;
    [store.preview.value, store.unreadable.value, store.outline.value] = [undefined, error, []];
  }
  if (!isCurrent()) return;
  if (store.preview.peek() === undefined || store.hasDoubts.peek() || store.settings.peek().analysis === "describe") {
    store.outline.value = [];
    store.exportable.value = store.preview.peek() ? ["project"] : [];
    return settle();
  }
  show("analyse");
  const state = await data
    .call((api) => api.analyse())
    .catch((error) => {
      pool.follow(data, undefined);
      throw error;
    });
  if (!isCurrent()) return;
  pool.follow(data, state);
  void redisplay();
}

function settle(): void {
  pool.follow(data, undefined);
  store.activity.value = undefined;
}

async function read(input: store.Input, isCurrent: () => boolean): Promise<void> {
  const { content } = input;
  const convertFile = async () => {
    const output = content instanceof Blob && (await convert(content, store.settings.peek().sheet));
    if (output) await data.call((api) => api.openConverted(output));
  };
  if (opened !== input) {
    opened = undefined;
    const { kind, settings } = await data.call((api) => api.open(content, language.peek()));
    if (kind === "needsReaders") await convertFile();
    if (kind === "project" && !adopted.has(input) && input === store.input.peek()) {
      store.settings.value = settings;
      adopted.add(input);
    }
    opened = input;
  }
  const configure = () => data.call((api) => api.configure(store.settings.peek(), language.peek()));
  if (await configure()) await convertFile();
  const preview = await data.call((api) => api.read());
  if (!isCurrent()) return;
  [store.preview.value, store.unreadable.value] = [preview, undefined];
  const analysis = onlyAnalysis(preview);
  if (analysis && store.settings.peek().analysis !== analysis) {
    store.settings.value = { ...store.settings.peek(), analysis };
    await configure();
    await data.call((api) => api.read());
  }
}

/** A table of counts, or one column of numbers, allows only one analysis, which therefore needs no click. */
function onlyAnalysis({ shape, variables, numericItems }: Preview): Analysis | undefined {
  if (shape === "counts") return "crosstab";
  return variables.length === 1 && numericItems.length === 1 && store.settings.peek().analysis === "describe"
    ? "classes"
    : undefined;
}

let displays = 0;
/** Whether there are new results that some open section has yet to show. */
let hasNews = false;

/** Fetches the open sections from the top down. With `onlyMissing`, those that are fresh stay. */
export async function redisplay(onlyMissing = false): Promise<void> {
  hasNews ||= !onlyMissing;
  const [display, wanted] = [++displays, revision];
  const isCurrent = () => display === displays && wanted === revision && store.failure.peek() === undefined;
  try {
    const { headings, exports } = await data.call((api) => api.outline());
    if (!isCurrent()) return;
    // While models are fitted again the old sections stay, dimmed, so that the page does not jump.
    const old = store.outline.peek();
    if (job?.phase !== "search" || !old.some((heading) => heading.id === "models")) store.outline.value = headings;
    for (const { id } of headings.filter(store.isOpen)) {
      if (!hasNews && store.fresh.peek().includes(id)) continue;
      const blocks = await data.call((api) => api.section(id));
      if (!isCurrent()) return;
      batch(() => {
        store.sections.value = { ...store.sections.peek(), [id]: blocks };
        store.fresh.value = [...new Set([...store.fresh.peek(), id])];
      });
    }
    store.fresh.value = store.fresh
      .peek()
      .filter((id) => !hasNews || headings.some((heading) => heading.id === id && store.isOpen(heading)));
    hasNews = false;
    if (job === undefined) [store.exportable.value, store.activity.value] = [exports, undefined];
  } catch (error) {
    if (isCurrent()) fail(error);
  }
}

/** Ends whatever is running. The data worker goes too, unless it answers at once. */
function abort(): void {
  pool.stop();
  stopConverting();
  job = undefined;
  const worker = data;
  const impatience = worker.isBusy ? setTimeout(() => worker.stop(), 100) : undefined;
  worker
    .call((api) => api.abandonJob())
    .then(
      () => clearTimeout(impatience),
      () => {},
    );
}

/** Stops the work. A bootstrap or a comparison is taken out of the settings, and the rest stands. */
export function cancel(): void {
  const [stopped, settings] = [job, store.settings.peek()];
  abort();
  if (stopped === undefined || stopped.phase === "search") {
    fail(refusal(t("Cancelled.", "中止しました。"), "cancelled"));
  } else {
    const others = [settings.compare ?? []].flat().filter((column) => column !== stopped.column);
    store.settings.value = { ...settings, [stopped.phase]: stopped.phase === "compare" ? others : undefined };
    void update();
  }
}
