import type { Engine } from "./engine";

const SLOTS = {
  cube: { verb: "cube" },
  skybox: { verb: "skybox", slot: 0 },
  secondSkybox: { verb: "skybox", slot: 1 },
};

export type Slot = keyof typeof SLOTS;

/** The user's own files. They last for the visit, and are no part of a link. */
export type Attachments = Partial<Record<Slot, File>>;

const MOST_BYTES = 256e6;

/** With no file it empties the slot. A file that is refused changes nothing. */
export async function attach(engine: Engine, to: Slot, file?: File): Promise<void> {
  const { verb, ...values } = SLOTS[to];
  if (!file) return engine.call(verb, values);
  if (!file.size || file.size > MOST_BYTES) throw new Error(`${file.name} is empty or over 256 MB`);
  engine.withBytes(new Uint8Array(await file.arrayBuffer()), (bytes) =>
    engine.call(verb, { ...values, bytes, size: file.size, name: file.name }),
  );
}
