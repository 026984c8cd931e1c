// Keeps the bundle for offline use. The data pack is kept by the page itself: see engine/downloads.ts.

declare const BUNDLE_FILES: string[];
declare const BUNDLE_EDITION: string;

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
const family = `earthshine bundle ${scope} `;
const cacheName = family + BUNDLE_EDITION;
const paths = new Set(BUNDLE_FILES.map((file) => new URL(file, scope).pathname));

async function install(): Promise<void> {
  await (await caches.open(cacheName)).addAll(
    [...paths].map((path) => new Request(path, { cache: "no-cache" })),
  );
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  for (const name of await caches.keys())
    if (name.startsWith(family) && name !== cacheName) await caches.delete(name);
  await self.clients.claim();
}

/** Assets have their content in their names. The rest come from the network first, so that updates show. */
async function answer(request: Request, path: string): Promise<Response> {
  const stored = await caches.match(path, { cacheName, ignoreVary: true });
  if (stored && path.includes("/assets/")) return stored;
  const response = await fetch(request).catch((error) => stored ?? Promise.reject(error));
  return response.status >= 500 && stored ? stored : response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const path = url.pathname.replace(/index\.html$/, "");
  if (url.origin === location.origin && paths.has(path)) event.respondWith(answer(event.request, path));
});

export {};
