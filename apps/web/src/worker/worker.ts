// An engine of its own, for work that would hold the page up. client.ts is the other end.
import { addElements, type Elements } from "../engine/elements";
import { type Arguments, type Command, Engine, EngineError, messageOf } from "../engine/engine";
import { addHeights, type HeightFile } from "../engine/heights";
import { Status } from "../engine/host";
import { makePatches } from "../engine/patches";
import type { Policy } from "../engine/services";
import { photograph } from "./photograph";

/** What was made while some of its data was still on its way is made again. */
function patches(engine: Engine, orders: Uint8Array): Promise<Uint8Array> {
  return engine.patiently(() => {
    const made = makePatches(engine, orders);
    if (engine.host.busy || engine.host.downloads.failure) throw new EngineError(Status.pending, "");
    return made;
  });
}

const jobs = {
  patches,
  photograph,
  ask: (engine: Engine, { name, values }: { name: Command; values: Arguments<Command> }) =>
    engine.ask(name, values),
  askAsAgent: (engine: Engine, { name, values }: { name: string; values: object }) =>
    engine.patiently(() => engine.callAsAgent(name, values)),
};

export type Jobs = typeof jobs;

/** Who may be asked, and heights and orbits to add. */
export interface Ground {
  policy: Policy;
  heights: HeightFile[];
  elements: Elements[];
}

export interface Order {
  pack: string;
  job: keyof Jobs;
  details: never;
  ground?: Ground;
}

async function takeGround(engine: Engine, { policy, heights, elements }: Ground): Promise<void> {
  await engine.ask("values", {});
  engine.host.services.strict = true;
  engine.useServices(policy);
  for (const file of heights) addHeights(engine, file);
  for (const file of elements) await addElements(engine, file);
}

let engine: Promise<Engine> | undefined;

addEventListener("message", async ({ data: { pack, job, details, ground } }: MessageEvent<Order>) => {
  try {
    engine ??= Engine.load(new URL(pack));
    if (ground) await takeGround(await engine, ground);
    const value = await jobs[job](await engine, details);
    postMessage({ value }, { transfer: value instanceof Uint8Array ? [value.buffer] : [] });
  } catch (error) {
    postMessage({ problem: messageOf(error) });
  }
});
