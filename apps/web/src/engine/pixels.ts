// Pictures into pixels, with no colour management. worker/decoder.ts does the same on another thread.

export interface Pixels {
  width: number;
  height: number;
  rgba: Uint8Array<ArrayBuffer>;
}

/** A service's tile is refused if it is of the wrong size, or the browser may have changed its pixels. */
export type Decoder = (bytes: BufferSource, isTile: boolean) => Promise<Pixels>;

const LARGEST_TILE_PX = 512;

let canvas: OffscreenCanvasRenderingContext2D | null = null;
let faithful: boolean | undefined;

function canvasOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  if (canvas?.canvas.width !== width || canvas.canvas.height !== height)
    canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!canvas) throw new Error("there is no memory to decode it");
  canvas.globalCompositeOperation = "copy";
  return canvas;
}

/** Some browsers add noise to what is read from a canvas, against fingerprinting. One step of red is 256 m. */
function readsFaithfully(): boolean {
  const side = 64;
  const known = Uint8ClampedArray.from({ length: 4 * side * side }, (_, at) =>
    at % 4 === 3 ? 255 : at % 251,
  );
  const context = canvasOf(side, side);
  context.putImageData(new ImageData(known, side, side), 0, 0);
  return context.getImageData(0, 0, side, side).data.every((value, at) => value === known[at]);
}

export const decodeHere: Decoder = async (bytes, isTile) => {
  if (isTile) faithful ??= readsFaithfully();
  if (isTile && !faithful)
    throw new Error("this browser blurs what a page reads from pictures; allow canvas data for this site");
  const options = { colorSpaceConversion: "none", premultiplyAlpha: "none" } as const;
  const picture = await createImageBitmap(new Blob([bytes]), options).catch(() => {
    throw new Error("its answer is garbled: it is no picture");
  });
  try {
    const { width, height } = picture;
    if (isTile && (width !== height || width > LARGEST_TILE_PX))
      throw new Error("its answer is garbled: its size is wrong");
    const context = canvasOf(width, height);
    context.drawImage(picture, 0, 0);
    return { width, height, rgba: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
  } finally {
    picture.close();
  }
};
