import create, { type Wasm } from "@wasm/engine.mjs";
import wasmUrl from "@wasm/engine.wasm?url";
import { Downloads, download } from "./downloads";
import { Host, Status } from "./host";

export class EngineError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function isPending(error: unknown): boolean {
  return error instanceof EngineError && error.status === Status.pending;
}

export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** One instance of the C engine, with its world open. Its verbs are defined in apps/web/bridge. */
export class Engine {
  private constructor(
    readonly wasm: Wasm,
    readonly host: Host,
  ) {}

  static async load(pack: URL, progress: (share: number) => void = () => {}): Promise<Engine> {
    const host = new Host(new Downloads(pack));
    const [wasm] = await Promise.all([
      download(new URL(wasmUrl, import.meta.url)).then((wasmBinary) => create({ host, wasmBinary })),
      host.downloads.start(progress),
    ]);
    host.wasm = wasm;
    const engine = new Engine(wasm, host);
    await engine.ask("open_world");
    return engine;
  }

  /** Throws an EngineError, which may only mean that data is still on its way: see `ask`. */
  call<Result = void>(verb: string, values: object = {}): Result {
    const run = this.wasm[`_verb_${verb}`];
    if (!run) throw new Error(`the engine has no verb "${verb}"`);
    const start = this.withBytes(encoder.encode(`${JSON.stringify(values)}\0`), run);
    const heap = this.wasm.HEAPU8;
    const answer = JSON.parse(decoder.decode(heap.subarray(start, heap.indexOf(0, start))));
    if (answer.status) throw new EngineError(answer.status, answer.message);
    return answer.value;
  }

  /** Calls again as data arrives. Rejects if a download fails, or once `signal` is aborted. */
  ask<Result = void>(verb: string, values: object = {}, signal?: AbortSignal): Promise<Result> {
    return this.patiently(() => this.call<Result>(verb, values), signal);
  }

  async patiently<Result>(attempt: () => Result, signal?: AbortSignal): Promise<Result> {
    for (;;) {
      signal?.throwIfAborted();
      try {
        return attempt();
      } catch (error) {
        if (!isPending(error)) throw error;
      }
      const failure = this.host.downloads.failure;
      if (failure && !this.host.busy) throw failure;
      await this.#quiet();
    }
  }

  /** Room in the engine's memory, to be given back with `wasm._free`. */
  allocate(size: number): number {
    const pointer = size < 2 ** 31 && this.wasm._malloc(size);
    if (!pointer) throw new EngineError(Status.noMemory, "There is not enough memory for that");
    return pointer;
  }

  /** Lends the engine a copy of `bytes` for the length of `use`. */
  withBytes<Result>(bytes: Uint8Array, use: (pointer: number) => Result): Result {
    const pointer = this.allocate(bytes.length);
    try {
      this.wasm.HEAPU8.set(bytes, pointer);
      return use(pointer);
    } finally {
      this.wasm._free(pointer);
    }
  }

  /** Resolves when nothing more is on its way, and never in the same task. */
  #quiet(): Promise<void> {
    return new Promise((resolve) => {
      const check = () => {
        if (this.host.busy) return;
        for (const stop of stops) stop();
        resolve();
      };
      const stops = [this.host.progressed.listen(check), this.host.downloads.failed.listen(check)];
      setTimeout(check);
    });
  }
}
