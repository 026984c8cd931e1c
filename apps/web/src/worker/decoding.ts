// The thread that decoder.ts starts.
import { decodeHere } from "../engine/pixels";

export interface Request {
  id: number;
  bytes: BufferSource;
  isTile: boolean;
}

addEventListener("message", async ({ data: { id, bytes, isTile } }: MessageEvent<Request>) => {
  try {
    const pixels = await decodeHere(bytes, isTile);
    postMessage({ id, pixels }, { transfer: [pixels.rgba.buffer] });
  } catch (error) {
    postMessage({ id, problem: (error as Error).message });
  }
});
