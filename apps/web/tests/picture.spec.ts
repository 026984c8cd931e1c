import { countCalls, frameOf, greens, likeness, meanLevel, rendered } from "./frames";
import { drag, EARTH, expect, linked, openPanel, settle, test, visit } from "./harness";

test.use({ viewport: { width: 800, height: 320 } });

test("a dragged view reloads from its link, and matches the command line's", async ({ page }) => {
  await visit(page, EARTH);
  const before = await frameOf(page);
  await drag(page, [400, 160], [90, -30]);
  await linked(page, "shot").toBe("2");
  const dragged = await frameOf(page);
  expect(likeness(before, dragged)).toBeLessThan(30);

  await page.reload();
  const reloaded = await frameOf(page);
  expect(likeness(dragged, reloaded)).toBeGreaterThan(50);
  expect(likeness(reloaded, rendered(page.url(), reloaded))).toBeGreaterThan(45);
});

for (const preset of ["moon-base", "cumulus"])
  test(`at rest, ${preset} becomes the command line's picture`, async ({ page }) => {
    const link = `?preset=${preset}&noise=off`;
    await visit(page, link);
    const frame = await frameOf(page);
    expect(likeness(frame, rendered(link, frame))).toBeGreaterThan(40);
  });

test("a still view draws nothing, and a lost context comes back to the same frame", async ({ page }) => {
  const draws = await countCalls(page, "drawArrays");
  await visit(page, EARTH);
  const before = await frameOf(page);
  const drawn = await draws();
  await page.waitForTimeout(1000);
  expect(await draws()).toBe(drawn);

  const loser = await page.evaluateHandle(() =>
    document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
  );
  await loser.evaluate((extension) => extension?.loseContext());
  await expect(page.getByRole("alert").filter({ hasText: "graphics" })).toBeVisible();
  await loser.evaluate((extension) => extension?.restoreContext());
  expect(likeness(before, await frameOf(page))).toBeGreaterThan(60);
  await expect(page.locator(".notice")).toHaveCount(0);
});

test("Automatic meters through a fence, to the command line's exposure", async ({ page }) => {
  const readbacks = await countCalls(page, "getBufferSubData");
  await visit(page, EARTH);
  const camera = await openPanel(page, "Camera");
  await camera.getByRole("radio", { name: "Automatic" }).check();
  await expect(camera.getByLabel("Readout")).toContainText(/metered/i);
  await linked(page, "processing.mode").toBe("automatic");
  expect(await readbacks()).toBeGreaterThan(0);
  const frame = await frameOf(page);
  expect(likeness(frame, rendered(page.url(), frame))).toBeGreaterThan(40);
  await camera.getByRole("switch", { name: "Hold the exposure" }).check();
  await expect(camera.getByLabel("Readout")).toContainText(/held/i);
});

test("with no 32-bit float extensions the Sun is finite and the Milky Way is there", async ({ page }) => {
  await page.addInitScript(() => {
    const hidden = /EXT_float_blend|OES_texture_float_linear/;
    const gl = WebGL2RenderingContext.prototype;
    const { getExtension, getSupportedExtensions, texStorage2D } = gl;
    Object.assign(gl, {
      getExtension(name: string) {
        return hidden.test(name) ? null : Reflect.apply(getExtension, this, [name]);
      },
      getSupportedExtensions() {
        return getSupportedExtensions.call(this)?.filter((name) => !hidden.test(name));
      },
      texStorage2D(...values: Parameters<typeof texStorage2D>) {
        if (values[2] === WebGL2RenderingContext.RGBA16F) document.body.dataset.halves = "used";
        texStorage2D.apply(this, values);
      },
    });
  });
  // In December the Sun stands in front of the galactic centre.
  const link = "?at=Earth&time=2025-12-20T12:00:00Z&phase=150&fill=0.2&noise=off";
  await visit(page, link);
  const frame = await frameOf(page);
  await expect(page.locator("body")).toHaveAttribute("data-halves", "used");
  const full = rendered(link, frame);
  const blackened = greens(full).filter((level, at) => level > 240 && (frame.data[4 * at + 1] ?? 0) < 200);
  expect(Math.max(...new Set(greens(frame)))).toBeGreaterThan(250);
  expect(blackened).toHaveLength(0);
  expect(meanLevel(frame) / meanLevel(full)).toBeCloseTo(1, 1);
  expect(likeness(frame, full)).toBeGreaterThan(35);
});

test("a wide, bright screen gets Display P3 and, when asked, light past white", async ({ page }) => {
  await page.addInitScript(() => {
    const { matchMedia } = window;
    window.matchMedia = (query) => matchMedia(/color-gamut|dynamic-range/.test(query) ? "all" : query);
    // Chromium keeps the switch for extended range behind a flag.
    const gl: object = WebGL2RenderingContext.prototype;
    if (!("drawingBufferToneMapping" in gl)) Object.assign(gl, { drawingBufferToneMapping() {} });
    const { getContext } = HTMLCanvasElement.prototype;
    Object.assign(HTMLCanvasElement.prototype, {
      getContext(kind: string, options: object) {
        return Reflect.apply(getContext, this, [kind, { ...options, preserveDrawingBuffer: true }]);
      },
    });
  });
  await visit(page, "?at=Sun&time=2025-06-21T12:00:00Z&mode=manual&fill=0.3");
  const camera = await openPanel(page, "Camera");
  await camera.getByRole("switch", { name: "HDR output" }).check();
  await settle(page);
  const canvas = await page.evaluate(() => {
    const gl = document.querySelector("canvas")?.getContext("webgl2") as WebGL2RenderingContext;
    const middle = new Float32Array(4);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(gl.canvas.width / 2, gl.canvas.height / 2, 1, 1, gl.RGBA, gl.FLOAT, middle);
    return { space: gl.drawingBufferColorSpace, green: middle[1] };
  });
  expect(canvas.space).toBe("display-p3");
  // Four times white, through the sRGB transfer function.
  expect(canvas.green).toBeCloseTo(1.055 * 4 ** (1 / 2.4) - 0.055, 1);
});
