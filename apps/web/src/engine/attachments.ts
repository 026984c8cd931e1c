import type { Call, Engine } from "./engine";

const SLOTS = {
  cube: (name: string): Call => ["cube", { name }],
  skybox: (): Call => ["skybox", { slot: 0 }],
  secondSkybox: (): Call => ["skybox", { slot: 1 }],
};

export type Slot = keyof typeof SLOTS;

/** The user's own files. They last for the visit, and are no part of a link. */
export type Attachments = Partial<Record<Slot, File>>;

const MOST_BYTES = 256e6;

/** With no file it empties the slot. A file that is refused changes nothing. */
export async function attach(engine: Engine, to: Slot, file?: File): Promise<void> {
  if (file && (!file.size || file.size > MOST_BYTES)) throw new Error(`${file.name} is empty or over 256 MB`);
  const call = SLOTS[to](file?.name ?? "");
  if (!file) engine.call(...call);
  else
    engine.withBytes(new Uint8Array(await file.arrayBuffer()), (pointer) =>
      engine.callWith({ pointer, size: file.size }, ...call),
    );
}
