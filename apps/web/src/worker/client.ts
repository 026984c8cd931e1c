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

  /**
   * With `ground` it has the same heights, orbits and services as the page has now. "as fetched" leaves out the
   * orbits, and whatever the page has not fetched.
   */
  constructor({ ground = true }: { ground?: boolean | "as fetched" } = {}) {
    if (!ground) return;
    const keptOnly = ground === "as fetched";
    this.#ground = {
      policy: { ...policy.value, keptOnly },
      heights: ownHeights.value,
      elements: keptOnly ? [] : ownElements.value,
    };
    // It must ask no more once the user has said no.
    if (policy.value.online) this.#unlisten = policy.listen(({ online }) => online || this.close());
  }

  run<Job extends keyof Jobs>(job: Job, details: Parameters<Jobs[Job]>[1]) {
    return new Promise<Awaited<ReturnType<Jobs[Job]>>>((resolve, reject) => {
      if (this.#closed) return reject(stopped());
      this.#abandon = reject;
      this.#worker.onmessage = ({ data }) =>
        data.problem ? reject(new Error(data.problem)) : resolve(data.value);
      this.#worker.onerror = () => {
        reject(new Error("A background task could not start. Check your connection"));
        this.close();
      };
      this.#worker.postMessage(
        { pack: packFolder.href, job, details, ground: this.#ground },
        details instanceof Uint8Array ? [details.buffer] : [],
      );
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
