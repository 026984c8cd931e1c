// New sites from tiles in the browser's cache, for docs/performance.md.
import type { Page } from "@playwright/test";
import { button, EARTH, expect, startServer, test, visit } from "../tests/harness";
import { serveTiles } from "../tests/tile-server";

const SITES = 50;
const SITES_A_ROW = 10;
const FINEST_LEVEL = 12;
const linkOf = (site: number) =>
  `?site=46,${6 + site / 10}&time=2025-06-21T10:${String(site).padStart(2, "0")}:00Z&heading=${(site * 67) % 360}`;

/** The ground of bench/tiles_bench.c. */
function mountains(latitudeDeg: number, longitudeDeg: number): number {
  const x = ((longitudeDeg * Math.PI) / 180) * 2 ** FINEST_LEVEL;
  const y = Math.asinh(Math.tan((latitudeDeg * Math.PI) / 180)) * 2 ** FINEST_LEVEL;
  const wave = (waves: number) => (700 / waves) * Math.sin(waves * x) * Math.cos(waves * y);
  return Math.round(8 * (2000 + wave(1) + wave(3) + wave(9) + wave(27) + wave(81))) / 8;
}

/** Keeps the engine's memory in `window.memory`. */
function keepMemory(): void {
  const instantiate = WebAssembly.instantiate;
  Object.assign(WebAssembly, {
    async instantiate(bytes: BufferSource, imports: WebAssembly.Imports) {
      const made = await instantiate(bytes, imports);
      const memory = Object.values(made.instance.exports).find(
        (value) => value instanceof WebAssembly.Memory,
      );
      Object.assign(window, { memory });
      return made;
    },
  });
}

/** Goes there as Back does. Returns the seconds until a frame that waited for nothing is drawn. */
function secondsToDraw(page: Page, link: string): Promise<number> {
  return page.evaluate(async (link) => {
    const start = performance.now();
    const clock = () => document.querySelector(".whereabouts")?.textContent;
    const before = clock();
    history.pushState(null, "", link);
    dispatchEvent(new PopStateEvent("popstate"));
    while (clock() === before) await new Promise(requestAnimationFrame);
    performance.clearMarks("whole frame");
    const drawnAt = () => performance.getEntriesByName("whole frame")[0]?.startTime;
    while (!drawnAt()) await new Promise(requestAnimationFrame);
    return ((drawnAt() ?? Number.NaN) - start) / 1000;
  }, link);
}

test.use({ viewport: { width: 1280, height: 720 } });

test("fifty sites from cached tiles", async ({ page, errors }) => {
  test.setTimeout(1_200_000);
  const tiles = await serveTiles(mountains, FINEST_LEVEL, { repeating: true });
  const { url, stop } = await startServer([], { ...process.env, EARTHSHINE_MIRROR: tiles.origin });
  await page.addInitScript(keepMemory);
  await visit(page, url + linkOf(SITES));
  await button(page, "Load the real landscape").click();
  const seconds: number[] = [];
  for (let first = 0; first < SITES; first += SITES_A_ROW) {
    for (let site = first; site < first + SITES_A_ROW; site++) await secondsToDraw(page, linkOf(site));
    const megabytes = await page.evaluate<number>("memory.buffer.byteLength / 2 ** 20");
    console.log(`The engine's memory after ${first + SITES_A_ROW} sites: ${megabytes.toFixed(0)} MB`);
  }
  // A new visit has no tiles in memory.
  await visit(page, url + EARTH);
  const asked = tiles.asked.length;
  for (let site = SITES - 1; site >= SITES / 2; site -= 5)
    seconds.push(await secondsToDraw(page, linkOf(site)));
  const list = seconds.map((time) => time.toFixed(2)).join(", ");
  console.log(`From the cache: ${list} s, with ${tiles.asked.length - asked} new requests`);
  await page.close();
  await stop();
  tiles.stop();
  expect(errors.splice(0).filter((error) => !error.includes(tiles.origin))).toEqual([]);
  // The first also starts the worker and compiles the ground's shaders.
  expect(Math.max(...seconds.slice(1))).toBeLessThan(3);
});
