// An engine of its own, for work that would hold the page up. client.ts is the other end.
import { type Arguments, type Command, Engine, messageOf } from "../engine/engine";
import { photograph } from "./photograph";

const jobs = {
  photograph,
  ask: (engine: Engine, { name, values }: { name: Command; values: Arguments<Command> }) =>
    engine.ask(name, values),
  askAsAgent: (engine: Engine, { name, values }: { name: string; values: object }) =>
    engine.patiently(() => engine.callAsAgent(name, values)),
};

export type Jobs = typeof jobs;

export interface Order {
  pack: string;
  job: keyof Jobs;
  details: never;
}

let engine: Promise<Engine> | undefined;

addEventListener("message", async ({ data: { pack, job, details } }: MessageEvent<Order>) => {
  try {
    engine ??= Engine.load(new URL(pack));
    postMessage({ value: await jobs[job](await engine, details) });
  } catch (error) {
    postMessage({ problem: messageOf(error) });
  }
});
