import { type Attachments, attach, missingFiles, type Slot, without } from "../engine/attachments";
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
  /** Whether the file holds the link, and with it the place and the time. */
  metadata?: boolean;
}

let gl: WebGL2RenderingContext | undefined;

export async function photograph(engine: Engine, order: PhotographOrder) {
  const { link, size, quality, jpegQuality, attachments = {}, metadata } = order;
  if (!gl) {
    gl = openContext(new OffscreenCanvas(1, 1));
    lendContext(engine, gl);
  }
  await engine.ask("set", { fields: { size, quality } });
  await engine.ask("load_picture", { text: link });
  const recorded = engine.call("values");
  for (const [slot, file] of Object.entries(attachments))
    if (recorded[`files.${slot}`]) await attach(engine, slot as Slot, file);
  // The file's own link must not name a file that did not shape it.
  const missing = missingFiles(engine, recorded);
  if (missing.length) await engine.ask("set", { fields: without(missing) });
  const inside = metadata ? engine.call("link") : undefined;
  const [width = 0, height = 0] = String(engine.call("values").size).split("x").map(Number);
  const pixels = engine.allocate(4 * width * height);
  try {
    await engine.patiently(() =>
      engine.callWith({ pointer: pixels, size: 4 * width * height }, "photograph"),
    );
    if (gl.isContextLost()) throw new Error("The browser took the graphics away. Try a smaller size");
    const notes = { link: inside, credit: engine.call("credit") };
    const raster = { width, height, rgba: engine.wasm.HEAPU8.subarray(pixels, pixels + 4 * width * height) };
    return await (jpegQuality ? encodeJpeg(raster, jpegQuality, notes) : encodePng(raster, notes));
  } finally {
    engine.wasm._free(pixels);
  }
}
