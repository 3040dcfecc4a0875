// One script for the long-lived worker that owns the data, the pool's workers that run tasks, and saving a project.

import { expose, transfer } from "comlink";
import type {
  Analyst,
  ExportKind,
  Language,
  Preview,
  ReportOptions,
  SectionId,
  Settings,
  TaskRunner,
} from "#wasm/core.js";
import * as engine from "#wasm/core.js";
import { holdLifeline } from "./lifeline";

const PART_BYTES = 1 << 23;

let analyst: Analyst;
let runner: TaskRunner | undefined;

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());
const blobOf = (bytes: Uint8Array) => new Blob([bytes as Uint8Array<ArrayBuffer>]);
const jsonOf = (settings: Settings) => new TextEncoder().encode(JSON.stringify(settings));

function speaking(language: Language): Analyst {
  analyst.setLanguage(language);
  return analyst;
}

/** Browsers compile wasm functions as they are first called. A toy table gets that done before the user pastes. */
function warmUp(): void {
  analyst.addToFile(new TextEncoder().encode(",x,y,z\na,60,40,5\nb,40,60,5"));
  analyst.open();
  api.read({ analysis: "crosstab" });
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

  async open(content: Blob, isLink: boolean) {
    if (isLink) {
      analyst.openLink(await content.text());
      return { kind: "project" as const, settings: analyst.settings() };
    }
    analyst.beginFile(content.size);
    for (let start = 0; start < content.size; start += PART_BYTES) {
      analyst.addToFile(await bytesOf(content.slice(start, start + PART_BYTES)));
    }
    return { kind: analyst.open(), settings: analyst.settings() };
  },
  openConverted: async (output: Blob) => analyst.openConverted(await bytesOf(output)),
  /** Both languages at once, since this worker may be gone when the user switches. */
  read(settings: Settings): Record<Language, Preview> {
    analyst.applySettings(jsonOf(settings), false);
    analyst.read();
    const en = analyst.preview("en");
    // The columns and counts have no wording. Sharing them halves the message.
    return { en, ja: { ...analyst.preview("ja"), variables: en.variables, counts: en.counts, top: en.top } };
  },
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
  outline: (language: Language) => ({ outline: speaking(language).outline(), exports: analyst.exports() }),
  section: (id: SectionId, language: Language) => speaking(language).section(id),
  project: (settings: Settings) => blobOf(analyst.project(jsonOf(settings))),
  exportFile: (kind: ExportKind, options: ReportOptions, language: Language) =>
    blobOf(speaking(language).exportFile(kind, options)),
  link: (language: Language) => speaking(language).link(),
  classify(text: string, language: Language) {
    const [bytes, notices] = speaking(language).classify(text);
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
