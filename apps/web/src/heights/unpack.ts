// A user's file of heights, whatever it is packed in. This folder is loaded only when one is chosen.
import { gunzipSync, unzipSync } from "fflate";
import type { HeightFile } from "../engine/heights";

const MOST_BYTES = 512e6;
/** ASTER, ALOS and Copernicus ship masks and counts beside their heights, on the same grid. */
const HEIGHTS = /^(?!\.)(?!.*_(num|msk|stk|edm|flm|hem|wbm)\.tif$).*\.(hgt|tiff?)$/i;

const baseName = (path: string) => path.split(/[/\\]/).at(-1) ?? "";
const begins = (bytes: Uint8Array, ...signatures: string[]) =>
  signatures.some((signature) => String.fromCharCode(...bytes.subarray(0, signature.length)) === signature);

function members(name: string, bytes: Uint8Array): [name: string, bytes: Uint8Array][] {
  let size = 0;
  const count = (more: number) => {
    size += more;
    if (size > MOST_BYTES) throw new RangeError("it unpacks to more than 512 MB");
    return true;
  };
  try {
    if (begins(bytes, "\x1f\x8b\x08")) {
      count(new DataView(bytes.buffer).getUint32(bytes.length - 4, true));
      return [[name.replace(/\.gz$/i, ""), gunzipSync(bytes)]];
    }
    if (!begins(bytes, "PK\x03\x04", "PK\x05\x06")) return [[name, bytes]];
    const files = unzipSync(bytes, {
      filter: (file) => HEIGHTS.test(baseName(file.name)) && count(file.originalSize),
    });
    return Object.entries(files).map(([path, inside]) => [baseName(path), inside]);
  } catch {
    throw new Error(`${name} is damaged, cut short, or unpacks to more than 512 MB`);
  }
}

export async function unpackHeights(file: File, warn: (message: string) => void): Promise<HeightFile[]> {
  if (!file.size || file.size > MOST_BYTES) throw new Error(`${file.name} is empty or over 512 MB`);
  const inside = members(file.name, new Uint8Array(await file.arrayBuffer()));
  const files: HeightFile[] = [];
  for (const [name, bytes] of inside) {
    if (!begins(bytes, "II*\0", "MM\0*", "II+\0", "MM\0+")) {
      files.push({ name, bytes });
      continue;
    }
    const { ForeignTiff, readGeoTiff } = await import("./geotiff");
    try {
      files.push({
        name,
        bytes,
        raster: await readGeoTiff(bytes, (message) => warn(`${name}: ${message}.`)),
      });
    } catch (error) {
      const message = `${name}: ${error instanceof Error ? error.message : "it is damaged or cut short"}`;
      if (!(error instanceof ForeignTiff && inside.length > 1)) throw new Error(message);
      warn(`${message}, so it is left out.`);
    }
  }
  if (!files.length) throw new Error(`${file.name} holds no .hgt tiles and no GeoTIFFs of heights`);
  return files;
}
