// Picture files with any link inside, where `earthshine render --picture FILE` looks for it.

export interface Raster {
  width: number;
  height: number;
  rgba: Uint8Array<ArrayBuffer>;
}

/** The credit is what the picture owes to services. */
export interface Notes {
  link?: string;
  credit?: string;
}

const LINK_KEYWORD = "earthshine";
const ROWS_AT_ONCE = 32;
const ascii = (text: string) => new TextEncoder().encode(text);

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function chunk(type: string, data: Uint8Array): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(data.length + 12);
  bytes.set(ascii(type), 4);
  bytes.set(data, 8);
  const crc = bytes
    .subarray(4, -4)
    .reduce((sum, byte) => (sum >>> 8) ^ (CRC_TABLE[(sum ^ byte) & 255] ?? 0), ~0);
  const numbers = new DataView(bytes.buffer);
  numbers.setUint32(0, data.length);
  numbers.setUint32(data.length + 8, ~crc);
  return bytes;
}

/** RGB rows, each as its differences from the pixel on the left. */
function filteredRows({ width, height, rgba }: Raster, top: number): Uint8Array<ArrayBuffer> {
  const SUB_FILTER = 1;
  const rows = new Uint8Array(Math.min(ROWS_AT_ONCE, height - top) * (1 + 3 * width));
  for (let to = 0, from = 4 * top * width; to < rows.length; ) {
    rows[to++] = SUB_FILTER;
    for (let x = 0; x < width; x++, from += 4)
      for (let at = from; at < from + 3; at++) rows[to++] = (rgba[at] ?? 0) - (x ? (rgba[at - 4] ?? 0) : 0);
  }
  return rows;
}

/** Through the browser's deflate rather than a canvas, whose size is limited and which writes no text. */
export async function encodePng(raster: Raster, { link, credit }: Notes): Promise<Blob> {
  const header = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0);
  new DataView(header.buffer).setUint32(0, raster.width);
  new DataView(header.buffer).setUint32(4, raster.height);
  const parts = [
    Uint8Array.of(137, ...ascii("PNG\r\n\x1a\n")),
    chunk("IHDR", header),
    chunk("sRGB", Uint8Array.of(0)),
  ];
  if (link) parts.push(chunk("tEXt", ascii(`${LINK_KEYWORD}\0${link}`)));
  if (credit) parts.push(chunk("tEXt", ascii(`Source\0${credit}`)));
  let top = 0;
  const rows = new ReadableStream<BufferSource>({
    pull(controller) {
      if (top >= raster.height) return controller.close();
      controller.enqueue(filteredRows(raster, top));
      top += ROWS_AT_ONCE;
    },
  });
  await rows
    .pipeThrough(new CompressionStream("deflate"))
    .pipeTo(new WritableStream({ write: (packed) => void parts.push(chunk("IDAT", packed)) }));
  return new Blob([...parts, chunk("IEND", new Uint8Array())], { type: "image/png" });
}

export async function encodeJpeg(
  { width, height, rgba }: Raster,
  quality: number,
  { link, credit }: Notes,
): Promise<Blob> {
  const canvas = new OffscreenCanvas(width, height);
  const pixels = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length);
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality }).catch(() => {
    throw new Error(`This browser cannot make a JPEG of ${width}x${height}. Choose PNG, or a smaller size`);
  });
  // Comments go after the first segment, which JFIF requires to be its own.
  const split = 4 + new DataView(await jpeg.slice(0, 6).arrayBuffer()).getUint16(4);
  const comments = [link && `${LINK_KEYWORD}=${link}`, credit]
    .filter(Boolean)
    .map((words = "") => ascii(words))
    .map((text) => Uint8Array.of(0xff, 0xfe, (text.length + 2) >> 8, (text.length + 2) & 255, ...text));
  return new Blob([jpeg.slice(0, split), ...comments, jpeg.slice(split)], { type: jpeg.type });
}
