// A worker that the browser ends sends no event, but it does let go of its lock.

/** In a worker: takes a lock for life, and gives its name. Locks exist only on secure origins. */
export function holdLifeline(): Promise<string | undefined> {
  return new Promise((resolve) => {
    const name = `latentable-${Math.random()}`;
    const hold = () => new Promise(() => resolve(name));
    (navigator.locks?.request(name, hold) ?? Promise.reject()).catch(() => resolve(undefined));
  });
}

/** On the page: calls `onEnd` when the worker that holds the lock has gone. */
export function watchLifeline(name: string | undefined, onEnd: () => void): void {
  if (name !== undefined) {
    void navigator.locks.request(name, onEnd);
  }
}
