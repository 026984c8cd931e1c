import type { Service } from "@engine/commands";
import type { Decoder } from "./pixels";
import { ServiceError, ServiceLine } from "./service-line";
import { Signal } from "./signal";

/** Who may be asked. Only the user's own answer and the page's own server decide it, and never a link. */
export interface Policy {
  /** The user lets the page ask other hosts. */
  online: boolean;
  /** What the page's own server passes on, at `relay`: all of a service, or what `fetch` kept of it. */
  served?: Record<string, "all" | "kept">;
  relay?: string;
  /** An address that stands in for the services' own. */
  mirror?: string;
  /** Other hosts are never asked, but what they have given before is used. */
  keptOnly?: boolean;
}

/** Answers that the engine has yet to take. Any that are dropped come from the cache again. */
const MOST_WAITING_BYTES = 96e6;
/** A request that the engine has not repeated for so long is dropped: the camera has moved on. */
const WANTED_MS = 4000;

async function decodeTile(decoder: Decoder, bytes: ArrayBuffer): Promise<Uint8Array> {
  const { rgba } = await decoder(bytes, true).catch(({ message }) => {
    throw new ServiceError(message);
  });

  return rgba;
}

/** The browser's side of es_host.offers and es_host.fetch. It offers nothing until it is given a policy. */
export class Services {
  /** Something that was pending has ended, well or not. */
  readonly progressed = new Signal();
  /** A request has failed, and the engine will be told that there is no such thing, unless it is `strict`. */
  readonly failed = new Signal<string>();
  /** For a file or an answer that is kept: a failure is an error, and no reason for coarser data. */
  strict = false;
  /** What the engine finds wrong with an answer. */
  faultOf: (id: string, answer: Uint8Array) => string = () => "";

  readonly #lines = new Map<string, ServiceLine>();
  readonly #wantedAt = new Map<string, number>();
  readonly #waiting = new Map<string, Uint8Array | string>();
  readonly #hasAnswered = new Set<string>();

  constructor(private readonly decoder: Decoder) {}

  get busy(): boolean {
    return this.#wantedAt.size > 0;
  }

  get any(): boolean {
    return this.#lines.size > 0;
  }

  /** Ends all that is under way. */
  close(): void {
    for (const line of this.#lines.values()) line.close();
    this.#lines.clear();
    this.#wantedAt.clear();
    this.#waiting.clear();
  }

  open(table: Service[], { online, served = {}, relay, mirror, keptOnly }: Policy): void {
    for (const service of table) {
      const { id, address } = service;
      const direct = online && address && served[id] !== "all";
      if (direct)
        this.#lines.set(
          id,
          new ServiceLine(service, mirror ? `${mirror}/${id}/{key}` : address, false, keptOnly),
        );
      else if (served[id]) this.#lines.set(id, new ServiceLine(service, `${relay}${id}/{key}`, true));
    }
  }

  offers(id: string): boolean {
    return this.#lines.has(id);
  }

  /** The answer, which is empty if there is no such thing; a failure's message; or undefined until it has come. */
  take(id: string, key: string, room: number): Uint8Array | string | undefined {
    const name = `${id}/${key}`;
    const [line, answer] = [this.#lines.get(id), this.#waiting.get(name)];
    // The engine keeps what it takes, but for pictures: it makes a map's tile from several, once all have come.
    if (!line?.service.tiles || line.service.group === "terrain") this.#waiting.delete(name);
    if (!line) return new Uint8Array();
    if (answer instanceof Uint8Array && answer.length > room)
      return this.#fail(line, new ServiceError("its answer is too large"));
    if (answer !== undefined) return answer;
    const begun = this.#wantedAt.has(name);
    this.#wantedAt.set(name, performance.now());
    if (!begun) void this.#fetch(line, key, name);
    return undefined;
  }

  async #fetch(line: ServiceLine, key: string, name: string): Promise<void> {
    const { id, tiles } = line.service;
    const digest = async (bytes: ArrayBuffer) => {
      const answer = tiles ? await decodeTile(this.decoder, bytes) : new Uint8Array(bytes);
      const fault = this.faultOf(id, answer);
      if (fault) throw new ServiceError(`its answer is garbled: ${fault}`);
      this.#hasAnswered.add(id);
      return answer;
    };
    const wanted = () => performance.now() - (this.#wantedAt.get(name) ?? 0) < WANTED_MS;
    const answer = await line.get(key, digest, wanted).catch((error) => this.#fail(line, error));
    if (line.closed) return;
    this.#wantedAt.delete(name);
    if (answer !== undefined) this.#hold(name, answer);
    this.progressed.emit();
  }

  #hold(name: string, answer: Uint8Array | string): void {
    this.#waiting.set(name, answer);
    let bytes = [...this.#waiting.values()].reduce((sum, { length }) => sum + length, 0);
    for (const [oldest, { length }] of this.#waiting) {
      if (bytes <= MOST_WAITING_BYTES || oldest === name) break;
      this.#waiting.delete(oldest);
      bytes -= length;
    }
  }

  /** A service of heights that refuses from the start gives way to the next. */
  #fail(line: ServiceLine, error: unknown): Uint8Array | string | undefined {
    const { id, group, gives, owner, tiles } = line.service;
    if (line.closed || this.#lines.get(id) !== line) return undefined;
    const next = [...this.#lines.values()].find((other) => other !== line && other.service.group === group);
    const refuses = error instanceof ServiceError && error.status === 403 && !this.#hasAnswered.has(id);
    if (refuses && group === "terrain" && next) {
      this.#lines.delete(id);
      this.failed.emit(`${owner} refuses this page, so ${gives} come from ${next.service.owner}.`);
      return undefined;
    }
    const message = `Cannot get ${gives} from ${owner}: ${error instanceof Error ? error.message : error}.`;
    this.failed.emit(tiles ? `${message} The picture shows coarser or invented ground meanwhile.` : message);
    return this.strict ? message : new Uint8Array();
  }
}
