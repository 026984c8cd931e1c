import { expect, test } from "@playwright/test";
import { Resolution } from "../src/viewport/resolution";

/** The scales of successive frames on a GPU whose time goes with the pixels. */
function scales(resolution: Resolution, fullFrameMs: number, frames: number): number[] {
  return Array.from({ length: frames }, () => {
    resolution.record(Math.max(16.7, fullFrameMs * resolution.scale ** 2));
    return resolution.scale;
  });
}

test("resolution drops until a drag is responsive, and returns when frames are quick", () => {
  const resolution = new Resolution();
  const slow = scales(resolution, 200, 600).slice(3);
  expect(slow.filter((scale) => 200 * scale ** 2 > 45).length / slow.length).toBeLessThan(0.05);
  expect(Math.min(...slow)).toBeGreaterThan(0.3);
  expect(scales(resolution, 5, 800).at(-1)).toBe(1);
});

test("one slow frame costs no resolution", () => {
  const resolution = new Resolution();
  resolution.record(900);
  expect(scales(resolution, 5, 10)).toEqual(Array(10).fill(1));
});
