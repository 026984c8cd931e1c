import type { Engine } from "./engine";

/** One of the user's own files of heights, unpacked. A GeoTIFF is decoded too, as an es_height_raster. */
export interface HeightFile {
  name: string;
  bytes: Uint8Array;
  raster?: { width: number; height: number; metres: Float32Array; degrees: Float64Array };
}

/** The engine reads an SRTM tile where it lies. */
const lent = new WeakMap<Engine, number[]>();

function copyIn(engine: Engine, parts: ArrayBufferView[]) {
  const size = parts.reduce((sum, part) => sum + part.byteLength, 0);
  const pointer = engine.allocate(size || 1);
  let at = pointer;
  for (const { buffer, byteOffset, byteLength } of parts) {
    engine.wasm.HEAPU8.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += byteLength;
  }
  return { pointer, size };
}

/** A file that is refused changes nothing. */
export function addHeights(engine: Engine, { name, bytes, raster }: HeightFile): void {
  const data = copyIn(engine, raster ? [raster.degrees, raster.metres, bytes] : [bytes]);
  let kept = false;
  try {
    if (raster) engine.callWith(data, "add_raster", { name, width: raster.width, height: raster.height });
    else engine.callWith(data, "add_srtm", { name });
    kept = !raster;
  } finally {
    if (kept) lent.set(engine, [...(lent.get(engine) ?? []), data.pointer]);
    else engine.wasm._free(data.pointer);
  }
}

export function forgetHeights(engine: Engine): void {
  engine.call("forget_heights");
  for (const pointer of lent.get(engine) ?? []) engine.wasm._free(pointer);
  lent.delete(engine);
}
