// The workers behind one object. It answers requests and reports progress, and decides nothing about what is shown.

import type { Remote } from "comlink";
import type { JobState, Settings } from "#wasm/core.js";
import type { PageEvent, Reply } from "../state/events";
import type { Input } from "../state/model";
import type { EngineRequest } from "../state/requests";
import { prepareDrawing, spawn } from "./core";
import { DataWorker } from "./data-worker";
import { Pool } from "./pool";
import { CANCELLED, CRASHED, isRefusal } from "./refusal";
import { Stopped } from "./thread";
import type { WorkerApi } from "./worker";

/** How long a busy data worker has to answer before it is ended. */
const PATIENCE_MILLISECONDS = 100;

export class Engine {
  #data: DataWorker;
  readonly #pool: Pool;
  #conversion = new AbortController();
  /** Settles once an interrupted data worker has either answered or been ended. */
  #interruption: Promise<void> = Promise.resolve();

  /** Starts to fetch the engine's module. */
  constructor(readonly report: (event: PageEvent) => void) {
    this.#data = this.#spawnData();
    this.#pool = new Pool({
      progress: (job, hasNews) => report({ type: "jobAdvanced", job, hasNews }),
      failure: () => {
        this.#stopWorkers();
        report({ type: "crashed" });
      },
    });
    // A failure shows when the first input needs the module.
    prepareDrawing().catch(() => {});
  }

  #spawnData(): DataWorker {
    return new DataWorker(spawn("data", (done) => this.report({ type: "progressed", done })));
  }

  /** The next `open` starts another data worker. The page still has the input, so nothing is lost. */
  #stopWorkers(): void {
    this.#data.thread.stop();
    this.#pool.stop();
  }

  /** One request at a time. It throws only a `Refusal`. */
  async answer(request: EngineRequest): Promise<Reply> {
    const { signal } = this.#conversion;
    await this.#interruption;
    return this.#answer(request, signal).catch((error) => this.#explain(error));
  }

  #explain(error: unknown): never {
    if (isRefusal(error)) throw error;
    if (error instanceof Stopped) throw CANCELLED;
    this.#stopWorkers();
    throw CRASHED;
  }

  async #answer(request: EngineRequest, signal: AbortSignal): Promise<Reply> {
    const { thread } = this.#data;
    switch (request.to) {
      case "open":
        await prepareDrawing();
        if (!thread.isAlive) this.#data = this.#spawnData();
        return { to: "open", projectSettings: await this.#data.open(request.input, request.sheet, signal) };
      case "read":
        return { to: "read", preview: await this.#data.read(request.settings) };
      case "analyse":
        return { to: "analyse", job: await thread.call((api) => api.analyse()) };
      case "outline":
        // A cancel may have ended the worker, which then has nothing to reword.
        if (thread.wasStopped) return { ...request, outline: [], exports: [] };
        return { ...request, ...(await thread.call((api) => api.outline(request.language))) };
      case "section":
        return { ...request, blocks: await thread.call((api) => api.section(request.id, request.language)) };
    }
  }

  /** A call that changes nothing, such as an export. It throws only a `Refusal`. */
  ask<T>(call: (api: Remote<WorkerApi>) => Promise<T>): Promise<T> {
    return this.#data.thread.call(call).catch((error) => {
      if (!isRefusal(error) && !(error instanceof Stopped)) this.report({ type: "crashed" });
      return this.#explain(error);
    });
  }

  /** Sets the pool to work on this job, or lets it rest. */
  follow(job: JobState | undefined): void {
    this.#pool.follow(this.#data.thread, job);
  }

  /** Ends the pool's job. The finished fits stay. */
  async dropJob(): Promise<void> {
    this.#pool.stop();
    // A worker that has died has no job to drop.
    await this.#data.thread.call((api) => api.abandonJob()).catch(() => {});
  }

  /** Ends whatever is running. The data worker goes too, unless it answers at once. */
  interrupt(): void {
    this.#conversion.abort();
    this.#conversion = new AbortController();
    const { thread } = this.#data;
    const impatience = thread.isBusy ? setTimeout(() => thread.stop(), PATIENCE_MILLISECONDS) : undefined;
    this.#interruption = this.dropJob().then(() => clearTimeout(impatience));
  }

  /** A project file, whatever the data worker is doing: if that one is busy or gone, a spare worker writes it. */
  async project(input: Input, settings: Settings, prefersOwnSettings: boolean): Promise<Blob> {
    const data = this.#data;
    if (data.holds(input, settings.sheet) && !data.thread.isBusy && !prefersOwnSettings) {
      return this.ask((api) => api.project(settings));
    }
    const spare = new DataWorker(spawn("saving"));
    try {
      const own = await spare.open(input, settings.sheet);
      return await spare.thread.call((api) => api.project((prefersOwnSettings && own) || settings));
    } catch (error) {
      throw isRefusal(error) ? error : CRASHED;
    } finally {
      spare.thread.stop();
    }
  }
}
