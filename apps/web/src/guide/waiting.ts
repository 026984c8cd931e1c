import type { Signal } from "../engine/signal";

/** Resolves when `begin`'s callback is called. `begin` returns what undoes it. Rejects once aborted. */
function until(signal: AbortSignal, begin: (done: () => void) => () => void): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const end = () => {
      undo();
      signal.removeEventListener("abort", end);
      if (signal.aborted) reject(signal.reason);
      else resolve();
    };
    const undo = begin(end);
    signal.addEventListener("abort", end);
  });
}

export function sleep(seconds: number, signal: AbortSignal): Promise<void> {
  return until(signal, (done) => {
    const timer = setTimeout(done, 1000 * seconds);
    return () => clearTimeout(timer);
  });
}

/** Tries `holds` now, and again each time that `changed` is emitted. */
export async function waitFor<Value>(changed: Signal<Value>, holds: () => boolean, signal: AbortSignal) {
  signal.throwIfAborted();
  if (!holds()) await until(signal, (done) => changed.listen(() => holds() && done()));
}
