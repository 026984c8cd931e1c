import { expect, settle, test, visit } from "./harness";

/** Keeps the size of every buffer that is filled, as WebGL reports it, in `window.uploads`. */
function watchUploads(): void {
  const uploads: number[] = [];
  Object.assign(window, { uploads });
  const { bufferData } = WebGL2RenderingContext.prototype;
  Object.assign(WebGL2RenderingContext.prototype, {
    bufferData(this: WebGL2RenderingContext, target: number, ...rest: unknown[]) {
      Reflect.apply(bufferData, this, [target, ...rest]);
      uploads.push(this.getBufferParameter(target, this.BUFFER_SIZE));
    },
  });
}

test("a sky that loses its stars uploads next to nothing", async ({ page }) => {
  await page.addInitScript(watchUploads);
  await visit(page, "?site=46.02,7.75&time=2025-06-21T20:00:00Z&terrain=off");
  await settle(page);
  const uploads = await page.evaluate<number[]>("uploads");
  expect(uploads.length).toBeGreaterThan(0);
  expect(Math.max(...uploads)).toBeLessThan(1e6);
});
