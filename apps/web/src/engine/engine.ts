import type { Commands } from "@engine/commands";
import gzippedWasmUrl from "@wasm/engine.bin?url";
import create, { type Wasm } from "@wasm/engine.mjs";
import { Downloads, download } from "./downloads";
import { Host, Status } from "./host";
import { decodeHere } from "./pixels";
import type { Policy } from "./services";

export type Command = keyof Commands;
export type Arguments<Name extends Command> = Commands[Name]["arguments"];
export type Result<Name extends Command> = Commands[Name]["result"];

/** A command's name and its arguments, which may be left out where none is required. */
export type Call<Name extends Command = Command> = {
  [Each in Name]: Record<string, never> extends Arguments<Each>
    ? [name: Each, values?: Arguments<Each>]
    : [name: Each, values: Arguments<Each>];
}[Name];

/** Some of the engine's memory: a file's bytes, or room for pixels. */
export interface Data {
  pointer: number;
  size: number;
}

/** es_caller, from include/earthshine/commands.h. */
const Caller = { host: 0, agent: 1 };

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

async function downloadWasm(): Promise<ArrayBuffer> {
  const gzipped = new Blob([await download(new URL(gzippedWasmUrl, import.meta.url))]);
  return new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** One instance of the C engine, with one world and one view. Its commands are those of src/api/commands. */
export class Engine {
  private constructor(
    readonly wasm: Wasm,
    readonly host: Host,
  ) {}

  static async load(
    pack: URL,
    progress: (share: number) => void = () => {},
    decoder = decodeHere,
  ): Promise<Engine> {
    const host = new Host(new Downloads(pack), decoder);
    const [wasm] = await Promise.all([
      downloadWasm().then((wasmBinary) => create({ host, wasmBinary })),
      host.downloads.start(progress),
    ]);
    host.wasm = wasm;
    return new Engine(wasm, host);
  }

  /** Throws an EngineError, which may only mean that data is still on its way: see `ask`. */
  call<Name extends Command>(name: Name, values: Arguments<Name>): Result<Name>;
  call<Name extends Command>(...call: Call<Name> & [Name, unknown?]): Result<Name>;
  call(name: Command, values?: unknown) {
    return this.#run(Caller.host, name, values);
  }

  callWith(data: Data, ...[name, values]: Call): unknown {
    return this.#run(Caller.host, name, values, data);
  }

  /** Says who may be asked from now on. The engine forgets what it had from the services, failures too. */
  useServices(policy: Policy): void {
    const { services } = this.host;
    services.close();
    services.faultOf = (id, answer) =>
      this.withBytes(answer, (pointer) =>
        this.#run(Caller.host, "service_fault", { id }, { pointer, size: answer.length }),
      );
    // During this call the engine finds that nothing is offered, and drops its tiles.
    services.open(this.call("services"), policy);
  }

  /** For a name that a model chose: the engine refuses any that agents are not offered. */
  callAsAgent(name: string, values: object): Record<string, unknown> {
    return this.#run(Caller.agent, name, values);
  }

  /** Calls again as data arrives. Rejects if a download fails, or once `signal` is aborted. */
  ask<Name extends Command>(
    name: Name,
    values: Arguments<Name>,
    signal?: AbortSignal,
  ): Promise<Result<Name>> {
    return this.patiently(() => this.#run(Caller.host, name, values), signal);
  }

  async patiently<Value>(attempt: () => Value, signal?: AbortSignal): Promise<Value> {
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
  withBytes<Value>(bytes: Uint8Array, use: (pointer: number) => Value): Value {
    const pointer = this.allocate(bytes.length);
    try {
      this.wasm.HEAPU8.set(bytes, pointer);
      return use(pointer);
    } finally {
      this.wasm._free(pointer);
    }
  }

  #run(
    caller: number,
    name: string,
    values: unknown = {},
    { pointer, size }: Data = { pointer: 0, size: 0 },
  ) {
    const text = (words: string) => encoder.encode(`${words}\0`);
    const status = this.withBytes(text(name), (named) =>
      this.withBytes(text(JSON.stringify(values)), (json) =>
        this.wasm._engine_call(caller, named, json, pointer, size),
      ),
    );
    const [heap, start] = [this.wasm.HEAPU8, this.wasm._engine_answer()];
    const answer = decoder.decode(heap.subarray(start, heap.indexOf(0, start)));
    if (status) throw new EngineError(status, answer);
    return JSON.parse(answer);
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
