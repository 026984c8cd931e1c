import { type Decoder, decodeHere, type Pixels } from "../engine/pixels";
import type { Request } from "./decoding";

type Reply = { id: number; pixels?: Pixels; problem?: string };

/** A decoder on a thread of its own. If that cannot be downloaded, this thread does the work. */
export function startDecoder(): Decoder {
  const worker = new Worker(new URL("./decoding.ts", import.meta.url), { type: "module" });
  const waiting = new Map<number, (reply?: Reply) => void>();
  let [count, failed] = [0, false];
  worker.onmessage = ({ data }: MessageEvent<Reply>) => waiting.get(data.id)?.(data);
  worker.onerror = () => {
    failed = true;
    for (const answer of waiting.values()) answer();
  };
  return async (bytes, isTile) => {
    const request: Request = { id: count++, bytes, isTile };
    worker.postMessage(request);
    const reply = !failed && (await new Promise<Reply | undefined>((done) => waiting.set(request.id, done)));
    waiting.delete(request.id);
    if (!reply) return decodeHere(bytes, isTile);
    if (!reply.pixels) throw new Error(reply.problem);
    return reply.pixels;
  };
}
