import type { Service } from "@engine/commands";
import { keep, readKept } from "./service-cache";

const PATIENCE_MS = 20_000;
/** After a failure, so that a stalled service is waited for once and not for every tile. */
const SHUN_MS = 20_000;
const LONGEST_PAUSE_S = 86_400;
const MOST_BYTES = 64e6;
const NOTHING = new ArrayBuffer(0);

export class ServiceError extends Error {
  constructor(
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

/** Turns an answer into what the engine takes, or throws a ServiceError. */
export type Digest = (bytes: ArrayBuffer) => Promise<Uint8Array>;

/** The whole body, unless the server is silent for too long or sends without end. */
async function receive(url: string, headers: HeadersInit, stop: AbortSignal) {
  const stall = new AbortController();
  const abort = () => stall.abort();
  let timer = setTimeout(abort, PATIENCE_MS);
  stop.addEventListener("abort", abort);
  try {
    stop.throwIfAborted();
    const options = { headers, signal: stall.signal, cache: "no-store", credentials: "omit" } as const;
    const response = await fetch(url, { ...options, referrerPolicy: "no-referrer" });
    const parts: Uint8Array<ArrayBuffer>[] = [];
    let size = 0;
    const write = (part: Uint8Array<ArrayBuffer>) => {
      size += part.length;
      if (size > MOST_BYTES) throw new ServiceError("its answer is too large");
      parts.push(part);
      clearTimeout(timer);
      timer = setTimeout(abort, PATIENCE_MS);
    };
    await response.body?.pipeTo(new WritableStream({ write }));
    return { response, bytes: await new Blob(parts).arrayBuffer() };
  } catch (error) {
    if (error instanceof ServiceError) throw error;
    throw new ServiceError(stall.signal.aborted ? "it has stalled" : "it cannot be reached");
  } finally {
    clearTimeout(timer);
    stop.removeEventListener("abort", abort);
  }
}

/** One service at one address: from the cache where it can, and at the service's pace where it cannot. */
export class ServiceLine {
  readonly #closing = new AbortController();
  readonly #queue: (() => void)[] = [];
  #busy = 0;
  #nextStart = 0;
  #shunned: { until: number; error: ServiceError } | undefined;

  /** A `relayed` one is the page's own server, which keeps the cache and the pace itself. */
  constructor(
    readonly service: Service,
    readonly address: string,
    readonly relayed: boolean,
    readonly keptOnly = false,
  ) {}

  get closed(): boolean {
    return this.#closing.signal.aborted;
  }

  /** Nothing more leaves the machine, or reaches the cache. */
  close(): void {
    this.#closing.abort();
  }

  /** Undefined if it was no longer `wanted` when its turn came. Empty if the service has no such thing. */
  async get(key: string, digest: Digest, wanted: () => boolean): Promise<Uint8Array | undefined> {
    const [z = "", x = "", y = ""] = key.split("/");
    const url = this.address.replace("{key}", key).replace("{z}", z).replace("{x}", x).replace("{y}", y);
    const open = (bytes: ArrayBuffer) =>
      bytes.byteLength ? digest(bytes) : Promise.resolve(new Uint8Array());
    const kept = this.relayed ? undefined : await readKept(url);
    const earlier = kept && (await open(kept.bytes).catch(() => undefined));
    if (earlier && kept.ageS < Math.max(this.service.fresh_s, this.service.pause_s)) return earlier;
    if (this.keptOnly) return earlier ?? Promise.reject(new ServiceError("it has not been fetched"));
    await this.#enter();
    try {
      if (!wanted() || this.closed) return undefined;
      const bytes = await this.#ask(url);
      const answer = await open(bytes);
      if (!this.relayed && !this.closed) await keep(url, bytes);
      return answer;
    } catch (error) {
      if (error instanceof ServiceError && error !== this.#shunned?.error)
        this.#shunned = { until: performance.now() + SHUN_MS, error };
      return earlier ?? Promise.reject(error);
    } finally {
      this.#leave();
    }
  }

  async #enter(): Promise<void> {
    if (this.#busy < this.service.at_once) this.#busy++;
    else await new Promise<void>((resolve) => this.#queue.push(resolve));
  }

  #leave(): void {
    const next = this.#queue.shift();
    if (next) next();
    else this.#busy--;
  }

  async #ask(url: string): Promise<ArrayBuffer> {
    if (this.#shunned && performance.now() < this.#shunned.until) throw this.#shunned.error;
    const { pause_s, per_s, tiles } = this.service;
    // A pause is an entry dated when it ends, so that it holds for other tabs and later visits.
    const pause = `${new URL(url).origin}/paused/${encodeURIComponent(pause_s ? url : this.service.id)}`;
    const leftS = this.relayed ? 0 : -((await readKept(pause))?.ageS ?? 0);
    if (leftS > 0) throw new ServiceError(`it may not be asked again for ${Math.ceil(leftS / 60)} min`);
    const start = Math.max(this.#nextStart, performance.now());
    this.#nextStart = start + (this.relayed ? 0 : 1000 / Math.max(per_s, 1));
    await new Promise((resolve) => setTimeout(resolve, start - performance.now()));

    const { response, bytes } = await receive(
      url,
      this.relayed ? { "X-Earthshine": "1" } : {},
      this.#closing.signal,
    );
    const { status } = response;
    const waitS = Math.max(pause_s, status === 429 ? Number(response.headers.get("Retry-After")) || 60 : 0);
    if (waitS && !this.relayed) await keep(pause, NOTHING, -Math.min(waitS, LONGEST_PAUSE_S));
    if (status === 204 || (status === 404 && tiles && !this.relayed)) return NOTHING;
    if (status === 200 && bytes.byteLength) return bytes;
    if (status === 502 && this.relayed)
      throw new ServiceError(new TextDecoder().decode(bytes).replace(/^.*?\): /, ""));
    throw new ServiceError(
      status === 200 ? "its answer is empty" : `it answered with HTTP ${status}`,
      status,
    );
  }
}
