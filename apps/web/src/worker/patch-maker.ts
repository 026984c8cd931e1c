import { ownHeights, policy } from "../app/landscape";
import type { Engine } from "../engine/engine";
import { makePatches, orderPatches, takePatches } from "../engine/patches";
import { Signal } from "../engine/signal";
import { EngineWorker } from "./client";

/** Has a second engine make the patches of ground that the page's engine lacks. */
export class PatchMaker {
  readonly progressed = new Signal();
  busy = false;
  #worker: EngineWorker | undefined;

  constructor(private readonly engine: Engine) {
    const dismiss = () => {
      this.#worker?.close();
      this.#worker = undefined;
    };
    policy.listen(dismiss);
    ownHeights.listen(dismiss);
  }

  /** Works until the last frame's view has them all. */
  async wake(): Promise<void> {
    if (this.busy) return;
    const { engine } = this;
    let orders = orderPatches(engine);
    if (!orders.length) return;
    this.busy = true;
    try {
      while (orders.length) {
        this.#worker ??= new EngineWorker({ ground: "as fetched" });
        // It fails without a tile that only the page may ask for.
        const made = await this.#worker.run("patches", orders).catch(() => makePatches(engine));
        takePatches(engine, made);
        orders = orderPatches(engine, made);
        this.progressed.emit();
      }
    } finally {
      this.busy = false;
      this.progressed.emit();
    }
  }
}
