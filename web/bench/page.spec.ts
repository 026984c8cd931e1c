// The page's figures in docs/performance.md.
import type { Page } from "@playwright/test";
import { EARTH, expect, settle, test, visit } from "../tests/harness";

const FRAMES = 120;
const VIEWS = {
  "the Earth from orbit": EARTH,
  Saturn: "?preset=saturn",
  "dusk on the ground": "?site=46.02,7.75&time=2025-06-21T20:00:00Z",
};

test.use({ viewport: { width: 1280, height: 720 } });

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(2)} MB`;

test("bytes before the first picture", async ({ page }) => {
  await page.addInitScript(() => performance.setResourceTimingBufferSize(10_000));
  await visit(page, "");
  await settle(page);
  const { sent, plain, later } = await page.evaluate(() => {
    const firstAt = performance.getEntriesByName("first picture")[0]?.startTime ?? Number.NaN;
    const all = ["navigation", "resource"].flatMap(
      (type) => performance.getEntriesByType(type) as PerformanceResourceTiming[],
    );
    const early = all.filter(({ responseEnd }) => responseEnd <= firstAt);
    const sum = (entries: typeof all, key: "transferSize" | "decodedBodySize") =>
      entries.reduce((total, entry) => total + entry[key], 0);
    const sent = sum(early, "transferSize");
    return { sent, plain: sum(early, "decodedBodySize"), later: sum(all, "transferSize") - sent };
  });
  console.log(
    `Before the first picture: ${megabytes(sent)} (${megabytes(plain)} uncompressed). Streamed after: ${megabytes(later)}`,
  );
  expect(sent).toBeGreaterThan(0);
  expect(Math.max(sent, plain)).toBeLessThan(3e6);
});

/** Counts the engine's draws in `window.draws`. */
function countDraws(): void {
  const page = Object.assign(window, { draws: 0 });
  const instantiate = WebAssembly.instantiate;
  Object.assign(WebAssembly, {
    async instantiate(bytes: BufferSource, imports: WebAssembly.Imports) {
      const { module, instance } = await instantiate(bytes, imports);
      const draw = instance.exports.verb_draw as (json: number) => number;
      const verb_draw = (json: number) => ++page.draws && draw(json);
      return { module, instance: { exports: { ...instance.exports, verb_draw } } };
    },
  });
}

/** The processor time of all script, which is the engine, its WebGL calls and the interface. */
async function scriptMsPerFrame(page: Page): Promise<number> {
  const protocol = await page.context().newCDPSession(page);
  await protocol.send("Performance.enable", { timeDomain: "threadTicks" });
  const sample = async () => ({
    seconds:
      (await protocol.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ScriptDuration")
        ?.value ?? Number.NaN,
    draws: await page.evaluate<number>("draws"),
  });
  let x = 500;
  const dragFor = async (frames: number) => {
    const until = (await page.evaluate<number>("draws")) + frames;
    while ((await page.evaluate<number>("draws")) < until) {
      const drawn = await page.evaluate<number>("draws");
      await page.mouse.move(++x, 360);
      await page.waitForFunction((drawn) => Reflect.get(window, "draws") > drawn, drawn, { polling: 20 });
    }
  };
  await page.mouse.move(x - 10, 360);
  await page.mouse.down();
  await dragFor(FRAMES / 4);
  const before = await sample();
  await dragFor(FRAMES);
  const after = await sample();
  return (1000 * (after.seconds - before.seconds)) / (after.draws - before.draws);
}

for (const [name, link] of Object.entries(VIEWS))
  test(`processor time of a frame: ${name}`, async ({ page }) => {
    await page.addInitScript(countDraws);
    await visit(page, link);
    await settle(page);
    console.log(`Dragging ${name}: ${(await scriptMsPerFrame(page)).toFixed(2)} ms of script a frame`);
  });
