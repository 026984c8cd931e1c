import { packFolder } from "../app/site";
import type { Arguments, Command, Result } from "../engine/engine";
import type { Jobs } from "./worker";

/** A second engine on a thread of its own. It does one job at a time. */
export class EngineWorker {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  #abandon = (_reason: unknown) => {};

  run<Job extends keyof Jobs>(job: Job, details: Parameters<Jobs[Job]>[1]) {
    return new Promise<Awaited<ReturnType<Jobs[Job]>>>((resolve, reject) => {
      this.#abandon = reject;
      this.#worker.onmessage = ({ data }) =>
        data.problem ? reject(new Error(data.problem)) : resolve(data.value);
      this.#worker.onerror = () =>
        reject(new Error("A background task could not start. Check your connection"));
      this.#worker.postMessage({ pack: packFolder.href, job, details });
    });
  }

  ask<Name extends Command>(name: Name, values: Arguments<Name>) {
    return this.run("ask", { name, values }) as Promise<Result<Name>>;
  }

  /** Stops at once and frees its memory. A job in progress rejects with an AbortError. */
  close(): void {
    this.#worker.terminate();
    this.#abandon(new DOMException("Stopped", "AbortError"));
  }
}
