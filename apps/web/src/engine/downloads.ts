import { Signal } from "./signal";

export const MANIFEST = "manifest.txt";
const LONGEST_RETRY_MS = 30_000;
/** The tables of names and places, and every world's coarsest maps. */
const FOR_OFFLINE =
  /^[^/]+$|^(rings|features)\/|^stars\/(?!v\d)|^(places|deep-sky)\/(names|objects)|^minor-bodies\/bright|[-/]0-0-0\./;

interface Entry {
  checksum: string;
  size: number;
  core: boolean;
}

export class DownloadError extends Error {
  constructor(name: string, cause: string) {
    super(`Could not download ${name} (${cause}). Check your connection.`);
  }
}

export async function download(url: URL, options?: RequestInit): Promise<ArrayBuffer> {
  const name = url.pathname.split("/").at(-1) ?? "";
  const unreachable = (): never => {
    throw new DownloadError(name, "the server did not answer");
  };
  const response = await fetch(url, options).catch(unreachable);
  if (!response.ok) throw new DownloadError(name, `HTTP ${response.status}`);
  return response.arrayBuffer().catch(unreachable);
}

/** Where the pack is kept for offline use. There is none on plain HTTP, or with storage blocked. */
async function openCache(folder: URL): Promise<Cache | undefined> {
  try {
    return await caches.open(`earthshine pack ${folder}`);
  } catch {
    return undefined;
  }
}

/** The data pack's files, from the network once and from the browser's cache after that. */
export class Downloads {
  readonly arrived = new Signal<{ name: string; bytes: ArrayBuffer }>();
  /** A wanted file did not come. It is asked for again, less and less often, for as long as it is wanted. */
  readonly failed = new Signal<DownloadError>();
  readonly entries = new Map<string, Entry>();
  readonly #wanted = new Set<string>();
  /** Those that the engine has asked for since they last failed. */
  readonly #askedSince = new Set<string>();
  readonly #failures = new Map<string, DownloadError>();
  #cache: Cache | undefined;

  constructor(private readonly folder: URL) {}

  /** How many files are on their way, not counting those that have failed. */
  get active(): number {
    return this.#wanted.size - this.#failures.size;
  }

  get failure(): DownloadError | undefined {
    return this.#failures.values().next().value;
  }

  /** Resolves when the manifest and the core files have arrived. */
  async start(progress: (share: number) => void): Promise<void> {
    this.#cache = await openCache(this.folder);
    await this.#readManifest();
    const core = [...this.entries].filter(([, entry]) => entry.core);
    const total = core.reduce((sum, [, entry]) => sum + entry.size, 0);
    let done = 0;
    await Promise.all(
      core.map(async ([name, entry]) => {
        this.arrived.emit({ name, bytes: await this.#fetch(name) });
        done += entry.size;
        progress(done / total);
      }),
    );
    void this.#dropStaleFiles();
  }

  want(name: string): void {
    this.#askedSince.add(name);
    if (this.#wanted.has(name)) return;
    this.#wanted.add(name);
    void this.#insist(name, 2000);
  }

  /** Fills the cache, one file at a time, with what finding and visiting any world needs when offline. */
  async keepForOffline(): Promise<void> {
    for (const name of this.entries.keys())
      if (this.#cache && FOR_OFFLINE.test(name) && !(await this.#cache.match(this.#url(name))))
        await this.#fetch(name);
  }

  async #insist(name: string, retryMs: number): Promise<void> {
    try {
      const bytes = await this.#fetch(name);
      this.#wanted.delete(name);
      this.#failures.delete(name);
      this.arrived.emit({ name, bytes });
    } catch (error) {
      if (!(error instanceof DownloadError)) throw error;
      this.#failures.set(name, error);
      this.#askedSince.delete(name);
      this.failed.emit(error);
      await new Promise((resolve) => setTimeout(resolve, retryMs));
      if (this.#askedSince.has(name)) return this.#insist(name, Math.min(2 * retryMs, LONGEST_RETRY_MS));
      this.#wanted.delete(name);
      this.#failures.delete(name);
      this.failed.emit(error);
    }
  }

  #url(name: string): URL {
    return new URL(`${name}?v=${this.entries.get(name)?.checksum}`, this.folder);
  }

  async #stored(url: URL): Promise<ArrayBuffer | undefined> {
    return this.#cache
      ?.match(url)
      .then((response) => response?.arrayBuffer())
      .catch(() => undefined);
  }

  /** A full cache only means that the file is downloaded again next time. */
  async #store(url: URL, bytes: ArrayBuffer): Promise<void> {
    await this.#cache?.put(url, new Response(bytes)).catch(() => undefined);
  }

  /** Workers and other tabs that want the same file wait for it to reach the cache. */
  async #fetch(name: string): Promise<ArrayBuffer> {
    const url = this.#url(name);
    const fetchOnce = () => this.#fetchAlone(name, url);
    return this.#cache ? navigator.locks.request(url.href, fetchOnce) : fetchOnce();
  }

  async #fetchAlone(name: string, url: URL): Promise<ArrayBuffer> {
    const stored = await this.#stored(url);
    if (stored) return stored;
    const bytes = await download(url, { cache: this.#cache ? "no-store" : "default" });
    if (bytes.byteLength !== this.entries.get(name)?.size) throw new DownloadError(name, "its size is wrong");
    await this.#store(url, bytes);
    return bytes;
  }

  async #readManifest(): Promise<void> {
    const url = new URL(MANIFEST, this.folder);
    const bytes = await download(url, { cache: "no-cache" }).catch(
      async (error) => (await this.#stored(url)) ?? Promise.reject(error),
    );
    for (const line of new TextDecoder().decode(bytes).split("\n").slice(1)) {
      const [checksum = "", size, when, name] = line.split(" ");
      if (name) this.entries.set(name, { checksum, size: Number(size), core: when === "core" });
    }
    await this.#store(url, bytes);
    this.arrived.emit({ name: MANIFEST, bytes });
  }

  async #dropStaleFiles(): Promise<void> {
    const current = new Set([...this.entries.keys()].map((name) => this.#url(name).href));
    current.add(new URL(MANIFEST, this.folder).href);
    for (const request of (await this.#cache?.keys()) ?? [])
      if (!current.has(request.url)) await this.#cache?.delete(request);
  }
}
