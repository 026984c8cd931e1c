// Debian's own Firefox and WebKit, which Playwright cannot drive, behind the few calls that a test needs.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import puppeteer from "puppeteer-core";
import { expect, listen } from "./harness";

export type Point = [x: number, y: number];

export interface Browser {
  go(address: string): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
  /** Presses the mouse at the first point, and lets go at the last. */
  stroke(...points: Point[]): Promise<unknown>;
  /** Types the text, and then Enter. */
  enter(text: string): Promise<unknown>;
  screenshot(): Promise<Buffer>;
  close(): Promise<unknown>;
}

export const WINDOW = { width: 800, height: 500 };

async function stop(child: ChildProcess): Promise<void> {
  if (child.exitCode === null && child.kill()) await once(child, "exit");
}

/** Neither has WebGL without an X server. */
export async function startDisplay() {
  const server = spawn("Xvfb", ["-displayfd", "3", "-screen", "0", "1280x800x24"], {
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  const [number] = await once(server.stdio[3] as Readable, "data");
  return { env: { ...process.env, DISPLAY: `:${String(number).trim()}` }, stop: () => stop(server) };
}

export async function openFirefox(env: NodeJS.ProcessEnv): Promise<Browser> {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    env,
    defaultViewport: WINDOW,
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  const page = await browser.newPage();
  return {
    go: (address) => page.goto(address),
    evaluate: (expression) => page.evaluate(expression),
    async stroke(...points) {
      for (const [at, point] of points.entries()) {
        await page.mouse.move(...point);
        if (at === 0) await page.mouse.down();
      }
      await page.mouse.up();
    },
    enter: (text) => page.keyboard.type(text).then(() => page.keyboard.press("Enter")),
    screenshot: async () => Buffer.from(await page.screenshot()),
    close: () => browser.close(),
  };
}

const WEBDRIVER_ENTER = "\uE007";

export async function openWebKit(env: NodeJS.ProcessEnv): Promise<Browser> {
  const { origin, stop: freePort } = await listen(() => {});
  freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${new URL(origin).port}`], { env, stdio: "ignore" });
  const ask = async (path: string, body?: object, method = body ? "POST" : "GET") => {
    const reply = await fetch(origin + path, { method, body: JSON.stringify(body) });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  };
  await expect(() => ask("/status")).toPass();
  const session = `/session/${(await ask("/session", { capabilities: {} })).sessionId}`;
  const act = (type: string, actions: object[]) =>
    ask(`${session}/actions`, { actions: [{ type, id: type, actions }] });
  await ask(`${session}/window/rect`, WINDOW);
  return {
    go: (url) => ask(`${session}/url`, { url }),
    evaluate: (expression) => ask(`${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    stroke(...points) {
      const moves = points.map(([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) }));
      const [down, up] = [
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ];
      return act("pointer", [...moves.slice(0, 1), down, ...moves.slice(1), up]);
    },
    enter: (text) =>
      act(
        "key",
        [...text, WEBDRIVER_ENTER].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))),
      ),
    screenshot: async () => Buffer.from(await ask(`${session}/screenshot`), "base64"),
    close: () => ask(session, undefined, "DELETE").finally(() => stop(driver)),
  };
}
