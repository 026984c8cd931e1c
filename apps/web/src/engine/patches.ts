// The ground's patches, as they pass between two engines. See src/terrain/patches/orders.h.
import type { Engine } from "./engine";

/** For four patches' children, which take about 50 ms to make. */
const ROOM = 7 << 20;
const rooms = new WeakMap<Engine, number>();

function roomOf(engine: Engine, bytes?: Uint8Array): number {
  const pointer = rooms.get(engine) ?? engine.allocate(ROOM);
  rooms.set(engine, pointer);
  if (bytes) engine.wasm.HEAPU8.set(bytes, pointer);
  return pointer;
}

/** The answer is written over `spent`, since new memory costs more than the copy. */
function run(engine: Engine, name: "order_patches" | "make_patches", spent?: Uint8Array): Uint8Array {
  const pointer = roomOf(engine);
  const size = engine.callWith({ pointer, size: ROOM }, name) as number;
  const answer = new Uint8Array(spent?.length ? spent.buffer : new ArrayBuffer(size && ROOM), 0, size);
  answer.set(engine.wasm.HEAPU8.subarray(pointer, pointer + size));
  return answer;
}

/** Empty once the view has all that it needs. */
export const orderPatches = (engine: Engine, spent?: Uint8Array): Uint8Array =>
  run(engine, "order_patches", spent);

/** Without `orders`, those that this engine has just given. */
export function makePatches(engine: Engine, orders?: Uint8Array): Uint8Array {
  roomOf(engine, orders);
  return run(engine, "make_patches");
}

export function takePatches(engine: Engine, made: Uint8Array): void {
  engine.callWith({ pointer: roomOf(engine, made), size: made.length }, "take_patches");
}
