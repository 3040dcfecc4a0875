// A worker whose calls all settle, even if it is ended or dies.

import { type Remote, wrap } from "comlink";
import { watchLifeline } from "./lifeline";

/** The page ended the worker on purpose. */
export class Stopped extends Error {}

interface Startable {
  start(module: WebAssembly.Module): Promise<string | undefined>;
}

export class Thread<Api extends Startable> {
  readonly #worker: Worker;
  readonly #api: Remote<Api>;
  readonly #ready: Promise<void>;
  readonly #pending = new Set<(reason: Error) => void>();
  #end: Error | undefined;

  constructor(worker: Worker, module: Promise<WebAssembly.Module>, onProgress?: (done: number) => void) {
    this.#worker = worker;
    this.#api = wrap<Api>(worker);
    const lose = () => this.stop(new Error("worker lost"));
    worker.addEventListener("error", lose);
    worker.addEventListener("message", ({ data }) => typeof data.progress === "number" && onProgress?.(data.progress));
    this.#ready = module.then(async (compiled) =>
      watchLifeline(await (this.#api as Remote<Startable>).start(compiled), lose),
    );
    this.#ready.catch((error) => this.stop(error));
  }

  get isAlive(): boolean {
    return this.#end === undefined;
  }

  /** Whether the page ended it on purpose. */
  get wasStopped(): boolean {
    return this.#end instanceof Stopped;
  }

  get isBusy(): boolean {
    return this.#pending.size > 0;
  }

  call<T>(request: (api: Remote<Api>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#end) return reject(this.#end);
      this.#pending.add(reject);
      this.#ready
        .then(() => request(this.#api))
        .finally(() => this.#pending.delete(reject))
        .then(resolve, reject);
    });
  }

  stop(reason: Error = new Stopped()): void {
    this.#end ??= reason;
    this.#worker.terminate();
    for (const reject of this.#pending) reject(this.#end);
    this.#pending.clear();
  }
}
