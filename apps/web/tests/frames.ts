// Frames of the page and of the command line, and measurements of them.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { PNG } from "pngjs";
import { PROGRAM, settle, test } from "./harness";

export const decoded = (file: Buffer): PNG => PNG.sync.read(file);

/** The canvas, with nothing over it. */
export async function frameOf(page: Page): Promise<PNG> {
  await settle(page);
  const style = "#interface, #splash, dialog { display: none !important }";
  return decoded(await page.locator("canvas[data-state]").screenshot({ style }));
}

/** What the command line makes of a link or a picture file. */
export function rendered(picture: string, { width, height }: PNG): PNG {
  const file = test.info().outputPath("rendered.png");
  execFileSync(PROGRAM, ["render", "--picture", picture, "--size", `${width}x${height}`, "-o", file]);
  return decoded(readFileSync(file));
}

/** The peak signal-to-noise ratio in dB, which is infinite for the same pixels. */
export function likeness(first: PNG, second: PNG): number {
  if (first.width !== second.width || first.height !== second.height) throw new Error("the sizes differ");
  const squares = first.data.reduce((sum, value, at) => sum + (value - (second.data[at] ?? 0)) ** 2, 0);
  return 10 * Math.log10((255 ** 2 * 3 * first.width * first.height) / squares);
}

export const greens = ({ data }: PNG): Uint8Array => data.filter((_, at) => at % 4 === 1);

export const meanLevel = (frame: PNG): number =>
  greens(frame).reduce((sum, level) => sum + level, 0) / (frame.width * frame.height);

/** The middle of whatever is clearly brighter than black. */
export function centroid(frame: PNG): [x: number, y: number] {
  const lit = [...greens(frame).entries()].filter(([, level]) => level > 30).map(([at]) => at);
  const mean = (of: (at: number) => number) => lit.reduce((sum, at) => sum + of(at), 0) / lit.length + 0.5;
  return [mean((at) => at % frame.width), mean((at) => Math.floor(at / frame.width))];
}

/** Counts the page's calls of a WebGL function. Call it before the visit. */
export async function countCalls(page: Page, name: keyof WebGL2RenderingContext) {
  await page.addInitScript((name) => {
    const calls = Object.assign(window, { [`${name}Calls`]: 0 }) as unknown as Record<string, number>;
    const gl = WebGL2RenderingContext.prototype as unknown as Record<string, () => unknown>;
    gl[name] = new Proxy(gl[name] as () => unknown, {
      apply(original, context, values) {
        calls[`${name}Calls`] = (calls[`${name}Calls`] ?? 0) + 1;
        return Reflect.apply(original, context, values);
      },
    });
  }, name);
  return () => page.evaluate<number>(`${name}Calls`);
}
