import { ownElements } from "../app/elements";
import { ownHeights, policy } from "../app/landscape";
import { packFolder } from "../app/site";
import type { Arguments, Command, Result } from "../engine/engine";
import type { Ground, Jobs } from "./worker";

const stopped = () => new DOMException("Stopped", "AbortError");

/** A second engine on a thread of its own. It does one job at a time. */
export class EngineWorker {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  #abandon = (_reason: unknown) => {};
  #closed = false;
  #unlisten = () => {};
  #ground: Ground | undefined;

  /** With `ground` it has the same heights, orbits and services as the page has now. */
  constructor({ ground = true } = {}) {
    if (!ground) return;
    this.#ground = { policy: policy.value, heights: ownHeights.value, elements: ownElements.value };
    // It must ask no more once the user has said no.
    if (policy.value.online) this.#unlisten = policy.listen(({ online }) => online || this.close());
  }

  run<Job extends keyof Jobs>(job: Job, details: Parameters<Jobs[Job]>[1]) {
    return new Promise<Awaited<ReturnType<Jobs[Job]>>>((resolve, reject) => {
      if (this.#closed) return reject(stopped());
      this.#abandon = reject;
      this.#worker.onmessage = ({ data }) =>
        data.problem ? reject(new Error(data.problem)) : resolve(data.value);
      this.#worker.onerror = () =>
        reject(new Error("A background task could not start. Check your connection"));
      this.#worker.postMessage({ pack: packFolder.href, job, details, ground: this.#ground });
      this.#ground = undefined;
    });
  }

  ask<Name extends Command>(name: Name, values: Arguments<Name>) {
    return this.run("ask", { name, values }) as Promise<Result<Name>>;
  }

  /** Stops at once and frees its memory. A job in progress rejects with an AbortError. */
  close(): void {
    this.#closed = true;
    this.#unlisten();
    this.#worker.terminate();
    this.#abandon(stopped());
  }
}
