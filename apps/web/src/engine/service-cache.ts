// The services' answers in the browser's cache. There is none on plain HTTP, or with storage blocked.

const NAME = "earthshine services";
const MOST_ENTRIES = 1500;
const TRIM_EVERY = 50;
const DATE = "X-Fetched";

export interface Kept {
  /** Empty where the service has no such thing. */
  bytes: ArrayBuffer;
  ageS: number;
}

let writes = 0;

export async function readKept(url: string): Promise<Kept | undefined> {
  try {
    const response = await caches.match(url, { cacheName: NAME });
    if (!response) return undefined;
    const ageS = (Date.now() - Number(response.headers.get(DATE))) / 1000;
    return { bytes: await response.arrayBuffer(), ageS };
  } catch {
    return undefined;
  }
}

/** A cache takes an entry whole or not at all, and lists the oldest first. */
export async function keep(url: string, bytes: ArrayBuffer, ageS = 0): Promise<void> {
  try {
    const cache = await caches.open(NAME);
    await cache.put(url, new Response(bytes, { headers: { [DATE]: String(Date.now() - 1000 * ageS) } }));
    if (writes++ % TRIM_EVERY) return;
    for (const request of (await cache.keys()).slice(0, TRIM_EVERY - MOST_ENTRIES))
      await cache.delete(request);
  } catch {
    // It is fetched again next time.
  }
}

export async function forgetKept(): Promise<void> {
  await globalThis.caches?.delete(NAME).catch(() => false);
}
