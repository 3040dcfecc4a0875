// One worker script with two roles: the long-lived worker that owns the data, and the pool's workers that run tasks.

import { expose, transfer } from "comlink";
import type { Analyst, ExportKind, Language, ReportOptions, SectionId, Settings, TaskRunner } from "#wasm/core.js";
import * as engine from "#wasm/core.js";
import { holdLifeline } from "./lifeline";

const PART_BYTES = 1 << 23;

let analyst: Analyst;
let runner: TaskRunner | undefined;

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());
const blobOf = (bytes: Uint8Array) => new Blob([bytes as Uint8Array<ArrayBuffer>]);

/** Browsers compile wasm functions as they are first called. A toy table gets that done before the user pastes. */
function warmUp(): void {
  analyst.addToFile(new TextEncoder().encode(",x,y,z\na,60,40,5\nb,40,60,5"));
  analyst.open();
  api.configure({ analysis: "crosstab" }, "en");
  analyst.read();
  analyst.analyse(() => {});
  analyst.section("answer");
}

const api = {
  start(module: WebAssembly.Module) {
    engine.initSync({ module });
    analyst = new engine.Analyst(false);
    if (self.name === "data") warmUp();
    return holdLifeline();
  },

  async open(input: Blob | { fragment: string }, language: Language) {
    analyst.setLanguage(language);
    if (input instanceof Blob) {
      analyst.beginFile(input.size);
      for (let start = 0; start < input.size; start += PART_BYTES) {
        analyst.addToFile(await bytesOf(input.slice(start, start + PART_BYTES)));
      }
      return { kind: analyst.open(), settings: analyst.settings() };
    }
    analyst.openLink(input.fragment);
    return { kind: "project" as const, settings: analyst.settings() };
  },
  openConverted: async (output: Blob) => analyst.openConverted(await bytesOf(output)),
  /** Says whether the file must go through the readers again, for another sheet. */
  configure(settings: Settings, language: Language) {
    analyst.setLanguage(language);
    analyst.applySettings(new TextEncoder().encode(JSON.stringify(settings)), false);
    return analyst.needsOtherSheet();
  },
  read: () => analyst.read(),
  analyse() {
    let reported = performance.now();
    analyst.analyse((done) => {
      if (performance.now() - reported > 100) {
        reported = performance.now();
        postMessage({ progress: done });
      }
    });
    return analyst.job();
  },
  outline: () => ({ headings: analyst.outline(), exports: analyst.exports() }),
  section: (id: SectionId) => analyst.section(id),
  exportFile: (kind: ExportKind, options: ReportOptions) => blobOf(analyst.exportFile(kind, options)),
  link: () => analyst.link(),
  classify(text: string) {
    const [bytes, notices] = analyst.classify(text);
    return { file: blobOf(bytes), notices };
  },

  /** A blob passes through the page without being copied there. */
  workload: (job: number) =>
    analyst.job()?.number === job ? blobOf(analyst.workload() ?? new Uint8Array()) : undefined,
  /** Hands in an outcome and takes up to `wanted` tasks, unless the job has been replaced. */
  exchange(job: number, outcome: Uint8Array | undefined, wanted: number) {
    const isCurrent = () => analyst.job()?.number === job;
    const hasNews = outcome !== undefined && isCurrent() && analyst.accept(outcome);
    const tasks: Uint8Array[] = [];
    while (tasks.length < wanted && isCurrent()) {
      const task = analyst.nextTask();
      if (task === undefined) break;
      tasks.push(task);
    }
    return { tasks, hasNews, state: analyst.job() };
  },
  abandonJob: () => analyst.abandonJob(),

  async takeWorkload(workload: Blob) {
    const bytes = await bytesOf(workload);
    runner?.free();
    runner = new engine.TaskRunner(bytes);
  },
  runTask(task: Uint8Array) {
    const outcome = runner?.run(task) ?? new Uint8Array();
    return transfer(outcome, [outcome.buffer]);
  },
};

export type WorkerApi = typeof api;
expose(api);
