// A photograph's EXIF, by the names of es_photo_tags.
import ExifReader from "exifreader";

type Tag = { value: unknown } | undefined;

const CAMERA_ELEVATION_ANGLE = 0x9405;

const text = (tag: Tag) => (Array.isArray(tag?.value) ? tag.value.join("") : undefined);
const ratio = ([over = Number.NaN, under = 1]: number[]) => over / under;
const number = (tag: Tag) =>
  Array.isArray(tag?.value) ? ratio(tag.value) : Number(tag?.value ?? Number.NaN);

/** Three parts, each a sixtieth of the last. */
function sexagesimal(tag: Tag): number {
  const [whole = Number.NaN, minutes, seconds] = Array.isArray(tag?.value) ? tag.value.map(ratio) : [];
  return whole + (minutes || 0) / 60 + (seconds || 0) / 3600;
}

export async function tagsOf(file: File) {
  const bytes = await file.arrayBuffer();
  const read = await Promise.resolve()
    .then(() => ExifReader.load(bytes, { expanded: true, includeUnknown: true }))
    .catch(() => {
      throw new Error(`${file.name} is damaged, or is no photograph`);
    });
  if (!read.exif) throw new Error(`${file.name} has no EXIF; messaging apps and some exports take it out`);
  const exif = read.exif as Record<string, Tag>;
  const side = (tag: Tag, sides: string) => [Number.NaN, 1, -1][sides.indexOf(text(tag) || "?") + 1] ?? 0;
  return {
    make: text(exif.Make),
    model: text(exif.Model),
    lens: text(exif.LensModel),
    taken: text(exif.DateTimeOriginal),
    offset: text(exif.OffsetTimeOriginal),
    gps_date: text(exif.GPSDateStamp),
    gps_seconds: 3600 * sexagesimal(exif.GPSTimeStamp),
    latitude_deg: sexagesimal(exif.GPSLatitude) * side(exif.GPSLatitudeRef, "NS"),
    longitude_deg: sexagesimal(exif.GPSLongitude) * side(exif.GPSLongitudeRef, "EW"),
    altitude_m: number(exif.GPSAltitude) * (number(exif.GPSAltitudeRef) === 1 ? -1 : 1),
    heading_deg: number(exif.GPSImgDirection),
    magnetic: text(exif.GPSImgDirectionRef) === "M",
    pitch_deg: number(
      Object.values(exif).find((tag) => (tag as { id?: number }).id === CAMERA_ELEVATION_ANGLE),
    ),
    focal_mm: number(exif.FocalLength),
    full_frame_focal_mm: number(exif.FocalLengthIn35mmFilm),
    fstop: number(exif.FNumber),
    shutter_s: number(exif.ExposureTime),
    iso: number(exif.ISOSpeedRatings),
    width: number(read.file?.["Image Width"] ?? exif.PixelXDimension),
    height: number(read.file?.["Image Height"] ?? exif.PixelYDimension),
    orientation: number(exif.Orientation),
  };
}
