// A GeoTIFF as an es_height_raster. hosts/image/geotiff.c does the same for the command line.
import { fromArrayBuffer, type GeoTIFFImage } from "geotiff";
import { toProj4 } from "geotiff-geokeys-to-proj4";
import proj4 from "proj4";
import type { HeightFile } from "../engine/heights";

/** ES_RASTER_MARKS and ES_MOST_RASTER_SAMPLES, from include/earthshine/files.h. */
const MARKS = 33;
const MOST_SAMPLES = 130e6;
const PIXEL_IS_POINT = 2;
const FOOT_M = 0.3048;
/** By EPSG's codes: of units, and of the vertical systems that are in feet. */
const METRES_IN: Record<number, number> = {
  9001: 1,
  9002: FOOT_M,
  8228: FOOT_M,
  9003: 1200 / 3937,
  6360: 1200 / 3937,
  5702: 1200 / 3937,
};

/** A picture or a plain TIFF, and not damaged heights. */
export class ForeignTiff extends Error {}

/** From a column and a row to the map's own coordinates. */
function mapOf(image: GeoTIFFImage): ((column: number, row: number) => [number, number]) | undefined {
  const tags = image.getFileDirectory();
  const [a, b = 0, , c = 0, d = 0, e = 0, , f = 0] = tags.getValue("ModelTransformation") ?? [];
  if (a !== undefined) return (column, row) => [a * column + b * row + c, d * column + e * row + f];
  const [across, down = 0] = tags.getValue("ModelPixelScale") ?? [];
  const [left = 0, top = 0, , x, y = 0] = tags.getValue("ModelTiepoint") ?? [];
  if (across === undefined || x === undefined) return undefined;
  return (column, row) => [x + (column - left) * across, y - (row - top) * down];
}

function place(image: GeoTIFFImage) {
  const [keys, toMap] = [image.getGeoKeys(), mapOf(image)];
  if (!keys || !toMap)
    throw new ForeignTiff(
      "it does not say where it lies; save it as a GeoTIFF with its coordinate system inside",
    );
  const corner = keys.GTRasterTypeGeoKey === PIXEL_IS_POINT ? -0.5 : 0;
  const degrees = new Float64Array(2 * MARKS * MARKS);
  try {
    const system = toProj4(keys);
    if (system.errors.CRSNotSupported) throw new Error();
    const projection = proj4(system.proj4, "WGS84");
    for (let mark = 0; mark < MARKS * MARKS; mark++) {
      const [x, y] = toMap(
        corner + (image.getWidth() * (mark % MARKS)) / (MARKS - 1),
        corner + (image.getHeight() * Math.floor(mark / MARKS)) / (MARKS - 1),
      );
      const onMap = system.convertCoordinates({ x, y, z: 0 });
      degrees.set(projection.forward([onMap.x, onMap.y]), 2 * mark);
    }
    const toMetres = Number(/\+to_meter=(\S+)/.exec(system.proj4)?.[1] ?? 1);
    const inFeet =
      /\+units=(us-)?ft/.test(system.proj4) ||
      Math.abs(toMetres * system.conversionParameters.x - FOOT_M) < 0.003;
    return { degrees, inFeet: inFeet && !system.isGCS };
  } catch {
    throw new Error("its coordinate system is not known; convert it with gdalwarp -t_srs EPSG:4326");
  }
}

async function codingOf(image: GeoTIFFImage, inFeet: boolean, warn: (message: string) => void) {
  const metadata = String((await image.getFileDirectory().loadValue("GDAL_METADATA")) ?? "");
  const item = (role: string) => new RegExp(`role="${role}">([^<]*)`).exec(metadata)?.[1];
  const { VerticalUnitsGeoKey: units, VerticalCSTypeGeoKey: system } = image.getGeoKeys() ?? {};
  const named = item("unittype");
  let unitM = METRES_IN[units] ?? METRES_IN[system] ?? (system && system !== 32767 ? 1 : undefined);
  if (named) unitM ??= /^[fu]/i.test(named) ? FOOT_M : 1;
  if (inFeet && !unitM) warn("its heights have no unit, and are taken to be in feet as its map is");
  unitM ??= inFeet ? FOOT_M : 1;
  return { scale: unitM * Number(item("scale") ?? 1), offset: unitM * Number(item("offset") ?? 0) };
}

function damaged(): never {
  throw new Error("it is damaged or cut short");
}

export async function readGeoTiff(
  bytes: Uint8Array,
  warn: (message: string) => void,
): Promise<HeightFile["raster"]> {
  const image = await fromArrayBuffer(bytes.slice().buffer)
    .then((tiff) => tiff.getImage())
    .catch(damaged);
  const [width, height] = [image.getWidth(), image.getHeight()];
  if (
    image.getBitsPerSample() <= 8 ||
    (image.getFileDirectory().getValue("PhotometricInterpretation") ?? 1) > 1
  )
    throw new ForeignTiff("it is a picture, such as a hillshade, and not heights of 16 bits or more");
  if (width * height > MOST_SAMPLES)
    throw new Error(`it is ${width}x${height}; crop it to 130 million heights`);
  const { degrees, inFeet } = place(image);
  const { scale, offset } = await codingOf(image, inFeet, warn);
  const values = await image.readRasters({ samples: [0], interleave: true }).catch(damaged);
  const noData = Math.fround(image.getGDALNoData() ?? Number.NaN);
  const metres = new Float32Array(width * height);
  values.forEach((value, at) => {
    metres[at] = Math.fround(value) === noData ? Number.NaN : offset + scale * value;
  });
  return { width, height, metres, degrees };
}
