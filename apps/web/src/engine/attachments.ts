import type { Values } from "@engine/commands";
import type { Call, Engine } from "./engine";

/** A picture records each kind of file in the field `files.KIND`. */
const KINDS = [
  "skybox",
  "second_skybox",
  "cube",
  "dem",
  "ephemeris",
  "orbits",
  "horizon",
  "satellites",
] as const;

export type Slot = "skybox" | "second_skybox" | "cube" | "horizon";

/** The user's own files. They last for the visit; a link holds only their names and digests. */
export type Attachments = Partial<Record<Slot, File>>;

export interface MissingFile {
  kind: (typeof KINDS)[number];
  names: string;
}

const MOST_BYTES = 256e6;

/** With no file it empties the slot. A file that is refused changes nothing. */
export async function attach(engine: Engine, to: Slot, file?: File): Promise<void> {
  if (file && (!file.size || file.size > MOST_BYTES)) throw new Error(`${file.name} is empty or over 256 MB`);
  const call: Call = ["read_file", { kind: to, name: file?.name ?? "" }];
  if (!file) engine.call(...call);
  else
    engine.withBytes(new Uint8Array(await file.arrayBuffer()), (pointer) =>
      engine.callWith({ pointer, size: file.size }, ...call),
    );
}

/** What the picture was taken with, and the engine lacks or has with other contents. */
export function missingFiles(engine: Engine, values: Values): MissingFile[] {
  return KINDS.filter((kind) => values[`files.${kind}`])
    .map((kind) => ({ kind, names: engine.call("missing_file", { kind }) }))
    .filter(({ names }) => names);
}

/** The fields that make a picture do without them. */
export function without(missing: MissingFile[]): Values {
  return Object.fromEntries(missing.map(({ kind }) => [`files.${kind}`, "none"]));
}
