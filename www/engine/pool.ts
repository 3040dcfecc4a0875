// Carries a job's tasks from the data worker to the pool, and their outcomes back. Rust plans and merges them.

import type { JobState } from "#wasm/core.js";
import { type CoreThread, spawn } from "./core";
import { Stopped } from "./thread";

const MOST_WORKERS = 12;
/** Each worker holds the workload about four times over: as a message, decoded and packed. */
const MEMORY_FOR_WORKLOADS = 1e9 / 4;
const IDLE_MILLISECONDS = 15_000;
/** News of a running job is passed on no more often, so that a quick job shows only its final answer. */
const NEWS_MILLISECONDS = 400;

export interface PoolListener {
  /** `state` is `undefined` once there is no job left. `hasNews` says whether there is something new to show. */
  progress(state: JobState | undefined, hasNews: boolean): void;
  failure(): void;
}

interface Run {
  data: CoreThread;
  idle: CoreThread[];
  /** When news may next be passed on, and the timer of any that waits for that. */
  newsFrom: number;
  news?: ReturnType<typeof setTimeout>;
  state: JobState;
}

export class Pool {
  #workers: CoreThread[] = [];
  #run: Run | undefined;
  #retirement: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly listener: PoolListener) {}

  /** Works on this job and those that follow it, and drops any other. */
  follow(data: CoreThread, state: JobState | undefined): void {
    if (this.#run?.data === data && this.#run.state.number === state?.number) return;
    this.#retire((worker) => worker.isBusy || !worker.isAlive);
    clearTimeout(this.#retirement);
    this.#run = state && { data, state, idle: [], newsFrom: performance.now() + NEWS_MILLISECONDS };
    if (this.#run) {
      this.#guard(this.#run, this.#begin(this.#run));
    } else {
      this.#retirement = setTimeout(() => this.stop(), IDLE_MILLISECONDS);
    }
  }

  stop(): void {
    this.#run = undefined;
    this.#retire(() => true);
  }

  #retire(shouldGo: (worker: CoreThread, index: number) => boolean): void {
    const going = this.#workers.filter(shouldGo);
    this.#workers = this.#workers.filter((worker) => !going.includes(worker));
    for (const worker of going) worker.stop();
  }

  #guard(run: Run, step: Promise<void>): void {
    step.catch((error) => {
      if (run === this.#run && !(error instanceof Stopped)) this.listener.failure();
    });
  }

  async #begin(run: Run): Promise<void> {
    const workload = await run.data.call((api) => api.workload(run.state.number));
    if (workload === undefined || run !== this.#run) return;
    const size = Math.max(
      1,
      Math.min(navigator.hardwareConcurrency, MOST_WORKERS, Math.floor(MEMORY_FOR_WORKLOADS / workload.size)),
    );
    this.#retire((_, index) => index >= size);
    while (this.#workers.length < size) this.#workers.push(spawn("pool"));
    const enlist = async (worker: CoreThread) => {
      await worker.call((api) => api.takeWorkload(workload));
      run.idle.push(worker);
      await this.#exchange(run);
    };
    for (const worker of this.#workers) this.#guard(run, enlist(worker));
  }

  async #exchange(run: Run, outcome?: Uint8Array): Promise<void> {
    if (run !== this.#run) return;
    const free = run.idle.splice(0);
    const { tasks, hasNews, state } = await run.data.call((api) =>
      api.exchange(run.state.number, outcome, free.length),
    );
    if (run !== this.#run) return;
    this.follow(run.data, state);
    this.#report(run, state, hasNews);
    // Workers that came free meanwhile were not counted, and there may be tasks for them too.
    const mayBeMore = tasks.length > 0 && tasks.length === free.length && run.idle.length > 0;
    for (const [index, worker] of free.entries()) {
      const task = tasks[index];
      if (task) this.#guard(run, this.#work(run, worker, task));
      else run.idle.push(worker);
    }
    if (mayBeMore) await this.#exchange(run);
  }

  /** The end of a job is reported at once. Any other news waits for its turn. */
  #report(run: Run, state: JobState | undefined, hasNews: boolean): void {
    const isOver = state?.number !== run.state.number;
    this.listener.progress(state, isOver);
    if (isOver) return;
    run.state = state;
    if (!hasNews) return;
    run.news ??= setTimeout(() => {
      if (run !== this.#run) return;
      [run.news, run.newsFrom] = [undefined, performance.now() + NEWS_MILLISECONDS];
      this.listener.progress(run.state, true);
    }, run.newsFrom - performance.now());
  }

  async #work(run: Run, worker: CoreThread, task: Uint8Array): Promise<void> {
    const outcome = await worker.call((api) => api.runTask(task));
    run.idle.push(worker);
    await this.#exchange(run, outcome);
  }
}
