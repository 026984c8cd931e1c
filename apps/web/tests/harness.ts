import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export const PROGRAM = resolve("../../build/earthshine");
/** The Earth at a fixed instant, so that the clock is paused and frames repeat. */
export const EARTH = "?at=Earth&time=2025-06-21T12:00:00Z";
/** The same, for tests that land: smooth ground costs least. */
export const SMOOTH_EARTH = `${EARTH}&terrain=off`;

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

/** Any other server, on a free port. */
export async function listen(answer: RequestListener) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, stop };
}

export function watchConsole(page: Page): string[] {
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => {
    // WebGL reports its errors as warnings.
    if (message.type() === "error" || /GL_INVALID|INVALID_[A-Z_]+/.test(message.text()))
      errors.push(`${message.text()} ${message.location().url}`);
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
      expect([...new Set(errors)]).toEqual([]);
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

/** Shows a panel, from the bar or from the phone's tabs. */
export async function openPanel(page: Page, title: string): Promise<Locator> {
  const panel = page.locator(`section.panel[aria-label="${title}"]`);
  const name = { name: title, exact: true };
  const toggle = page.getByRole("navigation").getByRole("button", name).or(page.getByRole("tab", name));
  // One that is open may still be loading.
  if (!(await panel.isVisible()) && (await toggle.getAttribute("aria-pressed")) !== "true")
    await press(toggle);
  await panel.waitFor();
  return panel;
}

/** With a finger on the phone, and with the mouse elsewhere. */
export function press(target: Locator): Promise<void> {
  return target.page().viewportSize()?.width === PHONE.viewport.width ? target.tap() : target.click();
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export async function enter(box: Locator, text: string): Promise<void> {
  await box.fill(text);
  await box.press("Enter");
}

/** Fingers go down on the first points of their paths, move along them together, and lift. */
export async function touch(page: Page, paths: [x: number, y: number][][], end = "touchEnd"): Promise<void> {
  const protocol = await page.context().newCDPSession(page);
  for (const step of paths[0]?.keys() ?? []) {
    const touchPoints = paths.map((path, id) => ({ id, x: path[step]?.[0] ?? 0, y: path[step]?.[1] ?? 0 }));
    await protocol.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
  }
  await protocol.send("Input.dispatchTouchEvent", { type: end as "touchEnd", touchPoints: [] });
}

/** Declares the same tests for both layouts. */
export function atBothSizes(declare: (phone: boolean) => void): void {
  for (const [name, options] of Object.entries({ desktop: DESKTOP, phone: PHONE }))
    test.describe(name, () => {
      test.use(options);
      declare(options === PHONE);
    });
}

/** Replaces whatever the browser keeps under one of the page's names, before the page's first load. */
export async function store(page: Page, name: string, text: string): Promise<void> {
  await page.addInitScript(
    ([key = "", value = ""]) => localStorage.getItem(key) ?? localStorage.setItem(key, value),
    [`earthshine.${name}`, text],
  );
}
