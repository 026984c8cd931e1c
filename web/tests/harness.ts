import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const PROGRAM = resolve("../build/earthshine");
/** The Earth at a fixed instant, so that the clock is paused and frames repeat. */
export const EARTH = "?at=Earth&time=2025-06-21T12:00:00Z";

/** Real layouts, with a quarter of the pixels to draw, since the driver may be a software one. */
export const DESKTOP = { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 0.5 };
export const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 0.5,
  hasTouch: true,
  isMobile: true,
};

/** Starts `earthshine serve` on a free port. */
export async function startServer(flags: string[] = [], env = process.env) {
  const server = spawn(PROGRAM, ["serve", "--port", "0", "--no-open", "--json", ...flags], { env });
  let complaint = "";
  server.stderr.on("data", (text) => {
    complaint += text;
  });
  const exited = once(server, "exit");
  const [line] = await Promise.race([once(server.stdout, "data"), exited]);
  if (server.exitCode !== null) throw new Error(complaint);
  const stop = async () => {
    server.kill();
    await exited;
  };
  return { url: JSON.parse(String(line)).url as string, stop };
}

export function watchConsole(page: Page): string[] {
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => {
    // WebGL reports its errors as warnings.
    if (message.type() === "error" || /GL_INVALID|INVALID_[A-Z_]+/.test(message.text()))
      errors.push(message.text());
  });
  return errors;
}

/** Every test fails on a console error, unless it takes that error out of `errors`. */
export const test = base.extend<{ errors: string[] }, { served: string }>({
  served: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const { url, stop } = await startServer();
      await use(url);
      await stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ served }, use) => use(served),
  errors: [
    async ({ page }, use) => {
      const errors = watchConsole(page);
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

/** Waits until all the data has come and the sharp frame is drawn. */
export async function settle(page: Page): Promise<void> {
  await page.locator("canvas[data-state=still]").waitFor();
}

/** Waits only for the first picture. */
export async function visit(page: Page, address: string): Promise<void> {
  await page.goto(address);
  await page.locator("#splash").waitFor({ state: "hidden" });
}

/** A field of the link in the address bar, which follows the view a moment behind. */
export function linked(page: Page, key: string) {
  return expect.poll(() => new URL(page.url()).searchParams.get(key), { intervals: [50] });
}

export function linkedNumber(page: Page, key: string) {
  return expect.poll(() => Number(new URL(page.url()).searchParams.get(key) ?? Number.NaN), {
    intervals: [50],
  });
}

export async function drag(page: Page, from: [number, number], by: [number, number], button?: "right") {
  await page.mouse.move(...from);
  await page.mouse.down({ button });
  await page.mouse.move(from[0] + by[0], from[1] + by[1], { steps: 3 });
  await page.mouse.up({ button });
}

/** The canvas as a PNG, with nothing over it. */
export async function frameOf(page: Page): Promise<Buffer> {
  await settle(page);
  return page
    .locator("canvas")
    .screenshot({ style: "#interface, #splash, dialog { display: none !important }" });
}

/** What the command line makes of a link. */
export function rendered(link: string, size: string): Buffer {
  const file = test.info().outputPath("rendered.png");
  execFileSync(PROGRAM, ["render", "--picture", link, "--size", size, "--quality", "medium", "-o", file]);
  return readFileSync(file);
}

/** The peak signal-to-noise ratio of two PNGs in dB, which is infinite if they are the same. */
export function likeness(page: Page, first: Buffer, second: Buffer): Promise<number> {
  const compare = async (files: string[]) => {
    const [a = [], b = []] = await Promise.all(
      files.map(async (file) => {
        const blob = new Blob([Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0))]);
        const picture = await createImageBitmap(blob, { colorSpaceConversion: "none" });
        const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
        context?.drawImage(picture, 0, 0);
        return [...(context?.getImageData(0, 0, picture.width, picture.height).data ?? [])];
      }),
    );
    if (a.length !== b.length || a.length === 0) throw new Error("the pictures differ in size");
    const squares = a.reduce((sum, value, at) => sum + (value - (b[at] ?? 0)) ** 2, 0);
    return 10 * Math.log10((255 ** 2 * a.length * 0.75) / squares);
  };
  return page.evaluate(compare, [first.toString("base64"), second.toString("base64")]);
}

export async function expectAccessible(page: Page): Promise<void> {
  if (!(await page.evaluate(() => "axe" in window)))
    await page.addScriptTag({ path: "node_modules/axe-core/axe.min.js" });
  const findings = await page.evaluate(async () => {
    const { axe } = window as unknown as { axe: typeof import("axe-core") };
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 120)).join(" | ")}`);
  });
  expect(findings).toEqual([]);
}
