// The page's figures in docs/performance.md.
import type { Page } from "@playwright/test";
import { button, EARTH, expect, openPanel, settle, startServer, test, visit } from "../tests/harness";

const FRAMES = 60;
const DUSK = "?site=46.02,7.75&time=2025-06-21T20:00:00Z";
const VIEWS = [
  { name: "the Earth from orbit", link: EARTH },
  { name: "Saturn", link: "?preset=saturn" },
  { name: "dusk on the ground", link: DUSK },
  { name: "dusk with the clock running", link: DUSK, playing: true },
];

test.use({ viewport: { width: 1280, height: 720 } });

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(2)} MB`;

test("bytes before the first picture", async ({ page }) => {
  // Given an address, the server compresses, as a public one would.
  const { url, stop } = await startServer(["--listen", "127.0.0.1"]);
  await page.addInitScript(() => performance.setResourceTimingBufferSize(10_000));
  await visit(page, url);
  await settle(page);
  await stop();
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

/** Stamps the trace round every call of the engine, and counts its draws in `window.draws`. */
function stampVerbs(): void {
  const page = Object.assign(window, { draws: 0 });
  const instantiate = WebAssembly.instantiate;
  const stamped =
    (call: (...values: number[]) => number, memory: WebAssembly.Memory) =>
    (caller: number, name: number, ...rest: number[]) => {
      const bytes = new Uint8Array(memory.buffer, name);
      const verb = new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
      page.draws += Number(verb === "draw");
      console.timeStamp("enter");
      const status = call(caller, name, ...rest);
      console.timeStamp(`verb_${verb}`);
      return status;
    };
  Object.assign(WebAssembly, {
    async instantiate(bytes: BufferSource, imports: WebAssembly.Imports) {
      const { module, instance } = await instantiate(bytes, imports);
      const { engine_call: call, memory } = instance.exports;
      const engine_call = stamped(call as () => number, memory as WebAssembly.Memory);
      return { module, instance: { exports: { ...instance.exports, engine_call } } };
    },
  });
}

async function dragFor(page: Page, frames: number): Promise<void> {
  const from = await page.evaluate<number>("draws");
  for (let drawn = from; drawn < from + frames; drawn = await page.evaluate<number>("draws")) {
    await page.mouse.move(500 + drawn, 360 + (drawn % 2));
    await page.waitForFunction(`draws > ${drawn}`, undefined, { polling: 10 });
  }
}

interface TraceEvent {
  name: string;
  /** The thread's own clock, in microseconds. */
  tts: number;
  tdur?: number;
  pid: number;
  tid: number;
  args: { data?: { message?: string } };
}

/** For each frame, the processor time of the engine's calls since the last one, by verb. */
function framesOf(trace: Buffer): Record<string, number>[] {
  const events: TraceEvent[] = JSON.parse(String(trace)).traceEvents;
  const stamps = events.filter(({ name }) => name === "TimeStamp").sort((a, b) => a.tts - b.tts);
  const frames: Record<string, number>[] = [];
  let frame: Record<string, number> = {};
  for (const [at, { tts, args }] of stamps.entries()) {
    const verb = args.data?.message?.split("verb_")[1];
    if (verb) frame[verb] = (frame[verb] ?? 0) + (tts - (stamps[at - 1]?.tts ?? tts)) / 1000;
    if (verb !== "draw") continue;
    frames.push(frame);
    frame = {};
  }
  return frames;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

for (const { name, link, playing } of VIEWS)
  test(`the engine's processor time, dragging ${name}`, async ({ page, browser }) => {
    await page.addInitScript(stampVerbs);
    await visit(page, link);
    await settle(page);
    if (playing) await page.keyboard.press("Space");
    await page.mouse.move(400, 360);
    await page.mouse.down();
    await dragFor(page, FRAMES / 2);
    await browser.startTracing(page, { categories: ["devtools.timeline"] });
    await dragFor(page, FRAMES);
    const frames = framesOf(await browser.stopTracing());
    const totals = frames.map((frame) => sum(Object.values(frame))).sort((a, b) => a - b);
    const verbs = [...new Set(frames.flatMap(Object.keys))].map(
      (verb) => `${verb} ${(sum(frames.map((frame) => frame[verb] ?? 0)) / frames.length).toFixed(2)}`,
    );
    const [median, mean] = [totals[totals.length >> 1], sum(totals) / totals.length];
    console.log(`Median ${median?.toFixed(2)} ms a frame, mean ${mean.toFixed(2)}: ${verbs.join(", ")}`);
    expect(frames.length).toBeGreaterThan(FRAMES / 2);
  });

/** The processor time of each of the page's own tasks, in milliseconds. */
function tasksOf(trace: Buffer): number[] {
  const events: TraceEvent[] = JSON.parse(String(trace)).traceEvents;
  const own = events.find(({ name }) => name === "TimeStamp");
  return events
    .filter(({ name, pid, tid }) => name === "RunTask" && pid === own?.pid && tid === own.tid)
    .map(({ tdur = 0 }) => tdur / 1000);
}

test("the page's own thread, over a descent from orbit to the ground", async ({ page, browser }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.addInitScript(stampVerbs);
  await visit(page, EARTH);
  await settle(page);
  await button(page, /^Drag onto Earth/).hover();
  await page.mouse.down();
  await page.mouse.move(700, 250, { steps: 2 });
  await page.getByText("Release to land at").waitFor();
  await browser.startTracing(page, {
    categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"],
  });
  await page.mouse.up();
  await page.waitForFunction(`document.querySelector("progress[aria-label=Descent]")`, undefined, {
    polling: 100,
  });
  await page.waitForFunction(`!document.querySelector("progress[aria-label=Descent]")`, undefined, {
    polling: 500,
    timeout: 120_000,
  });
  const trace = await browser.stopTracing();
  const [frames, tasks] = [framesOf(trace), tasksOf(trace)];
  const engine = sum(frames.flatMap(Object.values)) / frames.length;
  console.log(
    `${frames.length} frames: ${(sum(tasks) / frames.length).toFixed(1)} ms each, of which the engine ${engine.toFixed(1)}. ` +
      `The longest task: ${Math.max(...tasks).toFixed(1)} ms. ${tasks.filter((time) => time > 16).length} over 16 ms`,
  );
  expect(frames.length).toBeGreaterThan(10);
});

test("rows in the DOM while the navigator scrolls 50 light years", async ({ page }) => {
  await visit(page, EARTH);
  const panel = await openPanel(page, "Navigator");
  await panel.getByRole("radio", { name: "50 ly" }).check();
  await expect(panel.getByRole("status")).toHaveText(/^1,\d+ systems/);
  const most = await panel.locator(".windowed").evaluate(async (list) => {
    let most = 0;
    for (let top = 0; top < list.scrollHeight; top += list.clientHeight) {
      list.scrollTop = top;
      await new Promise(requestAnimationFrame);
      most = Math.max(most, list.querySelectorAll("li").length);
    }
    return most;
  });
  console.log(`${await panel.getByRole("status").textContent()}: at most ${most} rows in the DOM`);
  expect(most).toBeLessThan(100);
});
