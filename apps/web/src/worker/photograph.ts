import { type Attachments, attach, type Slot } from "../engine/attachments";
import type { Engine } from "../engine/engine";
import { lendContext, openContext } from "../engine/graphics";
import { encodeJpeg, encodePng } from "./encode";

export interface PhotographOrder {
  link: string;
  size: string;
  quality: "medium" | "high";
  /** From 0 to 1 for a JPEG. Without it, a PNG. */
  jpegQuality?: number;
  attachments?: Attachments;
}

let gl: WebGL2RenderingContext | undefined;

export async function photograph(engine: Engine, order: PhotographOrder) {
  const { link, size, quality, jpegQuality, attachments = {} } = order;
  if (!gl) {
    gl = openContext(new OffscreenCanvas(1, 1));
    lendContext(engine, gl);
  }
  await engine.ask("set", { fields: { size, quality } });
  await engine.ask("load_picture", { text: link });
  for (const [slot, file] of Object.entries(attachments)) await attach(engine, slot as Slot, file);
  const [width = 0, height = 0] = String(engine.call("values").size).split("x").map(Number);
  const pixels = engine.allocate(4 * width * height);
  try {
    await engine.patiently(() =>
      engine.callWith({ pointer: pixels, size: 4 * width * height }, "photograph"),
    );
    if (gl.isContextLost()) throw new Error("The browser took the graphics away. Try a smaller size");
    const raster = { width, height, rgba: engine.wasm.HEAPU8.subarray(pixels, pixels + 4 * width * height) };
    return await (jpegQuality ? encodeJpeg(raster, link, jpegQuality) : encodePng(raster, link));
  } finally {
    engine.wasm._free(pixels);
  }
}
