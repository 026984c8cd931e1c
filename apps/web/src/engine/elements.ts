import type { Engine } from "./engine";

/** Orbits of comets and asteroids, or of satellites. A service's have no name, and pictures do not record them. */
export interface Elements {
  kind: "orbits" | "satellites";
  name: string;
  bytes: Uint8Array;
}

/** A file that is refused changes nothing. */
export function addElements(engine: Engine, { kind, name, bytes }: Elements): Promise<unknown> {
  return engine.patiently(() =>
    engine.withBytes(bytes, (pointer) =>
      engine.callWith({ pointer, size: bytes.length }, "read_file", { kind, name }),
    ),
  );
}
