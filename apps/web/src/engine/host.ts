import type { Wasm } from "@wasm/engine.mjs";
import type { Downloads } from "./downloads";
import type { Decoder, Pixels } from "./pixels";
import { Services } from "./services";
import { Signal } from "./signal";
import { zoneOffset } from "./zones";

/** es_status, from include/earthshine/status.h. */
export const Status = { ok: 0, badInput: 1, badData: 2, noMemory: 3, graphics: 4, io: 5, pending: 6 };

const MOST_WAITING_PICTURES = 64;
/** The engine takes one picture again for each finer tile that it makes from it and a service's. */
const MOST_TAKEN_PICTURES = 8;

function keepLatest<Value>(kept: Map<string, Value>, name: string, value: Value, most: number): void {
  kept.delete(name);
  kept.set(name, value);
  for (const oldest of kept.keys()) if (kept.size > most) kept.delete(oldest);
}

/** The browser's es_host, which bridge/imports.js calls. Whatever is not at hand is started and "pending". */
export class Host {
  /** Something that was pending has arrived. */
  readonly progressed = new Signal();
  readonly warned = new Signal<string>();
  readonly services: Services;
  readonly zoneOffset = zoneOffset;
  wasm!: Wasm;

  readonly #unread = new Map<string, ArrayBuffer>();
  readonly #inMemory = new Map<string, { pointer: number; size: number }>();
  readonly #decoding = new Set<string>();
  readonly #decoded = new Map<string, Pixels | "damaged">();
  readonly #taken = new Map<string, Pixels>();

  constructor(
    readonly downloads: Downloads,
    private readonly decoder: Decoder,
  ) {
    this.services = new Services(decoder);
    this.services.progressed.listen(() => this.progressed.emit());
    downloads.arrived.listen(({ name, bytes }) => {
      this.#unread.set(name, bytes);
      this.progressed.emit();
    });
  }

  get busy(): boolean {
    return this.downloads.active > 0 || this.#decoding.size > 0 || this.services.busy;
  }

  warn(message: string): void {
    this.warned.emit(message);
  }

  read(name: string, dataPointer: number, sizePointer: number): number {
    const bytes = this.#unread.get(name);
    if (bytes) {
      const pointer = this.wasm._malloc(bytes.byteLength || 1);
      if (!pointer) return Status.noMemory;
      this.wasm.HEAPU8.set(new Uint8Array(bytes), pointer);
      this.#inMemory.set(name, { pointer, size: bytes.byteLength });
      this.#unread.delete(name);
    }
    const file = this.#inMemory.get(name);
    if (!file) {
      if (!this.downloads.entries.has(name)) return Status.badData;
      this.downloads.want(name);
      return Status.pending;
    }
    this.wasm.HEAPU32[dataPointer >>> 2] = file.pointer;
    this.wasm.HEAPU32[sizePointer >>> 2] = file.size;
    return Status.ok;
  }

  /** Writes a service's answer, or with `Status.io` the message of its failure. */
  fetch(service: string, key: string, into: number, room: number, filledPointer: number): number {
    const answer = this.services.take(service, key, room);
    if (answer === undefined) return Status.pending;
    const failed = typeof answer === "string";
    const bytes = failed ? new TextEncoder().encode(answer).subarray(0, room) : answer;
    this.wasm.HEAPU8.set(bytes, into);
    this.wasm.HEAPU32[filledPointer >>> 2] = bytes.length;
    return failed ? Status.io : Status.ok;
  }

  /** The engine reads a picture, to check it, before it asks for its pixels. */
  decode(name: string, width: number, height: number, channels: number, pixels: number): number {
    const picture = this.#decoded.get(name) ?? this.#taken.get(name);
    if (!picture) {
      const file = this.#inMemory.get(name);
      if (!file) return Status.badData;
      if (!this.#decoding.has(name))
        void this.#startDecoding(name, this.wasm.HEAPU8.slice(file.pointer, file.pointer + file.size));
      return Status.pending;
    }
    if (picture === "damaged" || picture.width !== width || picture.height !== height) return Status.badData;
    const { rgba } = picture;
    const heap = this.wasm.HEAPU8;
    if (channels === 4) heap.set(rgba, pixels);
    else for (let at = 0; at < width * height; at++) heap[pixels + at] = rgba[4 * at] ?? 0;
    this.#decoded.delete(name);
    keepLatest(this.#taken, name, picture, MOST_TAKEN_PICTURES);
    return Status.ok;
  }

  /** So that the very first frame has its maps. */
  async decodeCorePictures(): Promise<void> {
    const pictures = [...this.#unread].filter(([name]) => /\.(jpg|png)$/.test(name));
    await Promise.all(pictures.map(([name, bytes]) => this.#startDecoding(name, bytes)));
  }

  async #startDecoding(name: string, bytes: BufferSource): Promise<void> {
    this.#decoding.add(name);
    const picture = await this.decoder(bytes, false).catch(() => "damaged" as const);
    this.#decoding.delete(name);
    // The camera may have moved on from tiles that it asked for.
    keepLatest(this.#decoded, name, picture, MOST_WAITING_PICTURES);
    this.progressed.emit();
  }
}
