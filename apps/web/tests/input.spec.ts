import type { Page } from "@playwright/test";
import { centroid, frameOf } from "./frames";
import {
  button,
  DESKTOP,
  drag,
  EARTH,
  expect,
  linked,
  linkedNumber,
  openPanel,
  PHONE,
  SMOOTH_EARTH,
  settle,
  test,
  touch,
  visit,
} from "./harness";

const subject = (page: Page) => page.locator(".whereabouts strong");
const linkedNow = (page: Page, key: string) => Number(new URL(page.url()).searchParams.get(key));
/** Small, full and alone on black. */
const SMALL_MOON =
  "?at=Moon&time=2025-06-11T12:00:00Z&mode=manual&shutter=1/1000&noise=off&phase=0&fill=0.06";

async function hold(page: Page, key: string, until: () => Promise<void>): Promise<void> {
  await page.keyboard.down(key);
  await until();
  await page.keyboard.up(key);
}

/** Where a star's label points, in the page's own pixels. */
async function labelledStar(page: Page): Promise<{ name: string; x: number; y: number }> {
  await settle(page);
  const label = page.locator(".labels .star:has(line)").first();
  const [x = 0, y = 0] = await Promise.all(
    ["x1", "y1"].map((end) => label.locator("line").getAttribute(end)),
  );
  return { name: (await label.textContent()) ?? "", x: Number(x) / 0.5, y: Number(y) / 0.5 };
}

test.describe("with a mouse and a keyboard", () => {
  test.use(DESKTOP);

  for (const zoom of [1, 40])
    test(`the secondary button moves the picture by the pixels dragged, at a zoom of ${zoom}`, async ({
      page,
    }) => {
      await visit(page, `${SMALL_MOON}&zoom=${zoom}`);
      const [x, y] = centroid(await frameOf(page));
      await drag(page, [640, 360], [120, -60], "right");
      const [toX, toY] = centroid(await frameOf(page));
      expect(Math.hypot(toX - x - 120 * 0.5, toY - y + 60 * 0.5)).toBeLessThan(2);
    });

  test("the wheel dollies, F frames, L looks, a click selects, two fly, Home returns, and keys rebind", async ({
    page,
  }) => {
    await visit(page, `${EARTH}&distance=2e7`);
    await expect(page.locator(".hint")).toHaveCount(1);
    await page.mouse.move(640, 360);
    await page.mouse.wheel(0, 600);
    await linkedNumber(page, "framing.state.distance").toBeGreaterThan(3e7);
    await expect(page.locator(".hint")).toHaveCount(0);
    await page.keyboard.press("f");
    await linkedNumber(page, "framing.state.distance").toBeLessThan(2e7);
    const azimuth = linkedNow(page, "framing.state.azimuth");
    await hold(page, "ArrowRight", () => linkedNumber(page, "framing.state.azimuth").not.toBe(azimuth));
    await page.keyboard.press("l");
    await drag(page, [640, 360], [-80, 0]);
    await linkedNumber(page, "framing.look.yaw").toBeGreaterThan(5);

    const star = await labelledStar(page);
    await page.mouse.click(star.x, star.y);
    await expect(page.locator(".selection h2")).toHaveText(star.name);
    await expect(subject(page)).toHaveText("Earth");
    await page.mouse.dblclick(star.x, star.y);
    await expect(subject(page)).toHaveText(star.name);
    await page.keyboard.press("Home");
    await expect(subject(page)).toHaveText("Earth");

    const camera = await openPanel(page, "Camera");
    await button(page, "Controls and credits").click();
    await button(page, /^Frame the subject/).click();
    await page.keyboard.press("g");
    await button(page, "Close").click();
    await expect(button(camera, /^Frame/).locator("kbd")).toHaveText("G");
    await page.locator("#sky").focus();
    await hold(page, "Minus", () => linkedNumber(page, "framing.state.distance").toBeGreaterThan(2.2e7));
    await page.keyboard.press("g");
    await linkedNumber(page, "framing.state.distance").toBeLessThan(2e7);
  });

  test("a cancelled drop stays in orbit, a released one lands at its marker, and keys walk", async ({
    page,
  }) => {
    await visit(page, SMOOTH_EARTH);
    const aim = async () => {
      await button(page, /^Drag onto Earth/).hover();
      await page.mouse.down();
      await page.mouse.move(380, 300, { steps: 2 });
      await expect(page.locator(".rope > path")).toHaveAttribute("d", /^M380.0 300.0L/);
      return /([\d.]+)°\sN/.exec(await page.getByText("Release to land at").innerText())?.[1];
    };
    await aim();
    await page.keyboard.press("Escape");
    await page.mouse.up();
    await expect(page.locator(".rope")).toHaveCount(0);
    await expect(page.locator(".whereabouts")).toContainText("away");

    const latitude = Number(await aim());
    await page.mouse.up();
    await linkedNumber(page, "framing.surface.latitude").toBeCloseTo(latitude, 0.9);
    await linked(page, "framing.surface.height").toBe("2");
    await expect(page.getByRole("progressbar", { name: "Descent" })).toHaveCount(0);
    const landed = linkedNow(page, "framing.surface.latitude");
    await hold(page, "w", () => linkedNumber(page, "framing.surface.latitude").not.toBe(landed));
    await hold(page, "e", () => linkedNumber(page, "framing.surface.height").toBeGreaterThan(3));
    await button(page, "Return to orbit").click();
    await expect(page.locator(".whereabouts")).toContainText("km away");
  });

  for (const reducedMotion of ["no-preference", "reduce"] as const)
    test(`a flight is a cut only when motion is reduced: ${reducedMotion}`, async ({ page }) => {
      await page.emulateMedia({ reducedMotion });
      await visit(page, EARTH);
      const away = page.locator(".whereabouts span").first();
      await page.mouse.move(640, 360);
      await page.mouse.wheel(0, 9000);
      await expect(away).toHaveText("100 ly away");
      await page.evaluate(() => {
        const seen = new Set<string>();
        const range = document.querySelector(".whereabouts span") as HTMLElement;
        new MutationObserver(() => {
          document.body.dataset.ranges = String(seen.add(range.textContent).size);
        }).observe(range, { characterData: true, subtree: true });
      });
      await page.keyboard.press("Home");
      await expect(away).toHaveText("11,487 km away");
      const ranges = Number(await page.locator("body").getAttribute("data-ranges"));
      if (reducedMotion === "reduce") expect(ranges).toBe(1);
      else expect(ranges).toBeGreaterThan(2);
    });
});

test.describe("with fingers", () => {
  test.use(PHONE);

  test("one orbits, two pinch, a tap selects, and the figure drops", async ({ page }) => {
    await visit(page, `${SMOOTH_EARTH}&azimuth=50&distance=4e7`);
    await touch(page, [
      [
        [150, 400],
        [180, 400],
        [220, 400],
      ],
    ]);
    await linkedNumber(page, "framing.state.azimuth").toBeLessThan(45);
    await touch(page, [
      [
        [95, 400],
        [145, 400],
      ],
      [
        [295, 400],
        [245, 400],
      ],
    ]);
    await linkedNumber(page, "framing.state.distance").toBeGreaterThan(7e7);

    const { x = 0, y = 0 } = (await button(page, /^Drag onto/).boundingBox()) ?? {};
    const path: [number, number][] = [
      [x + 20, y + 20],
      [250, 600],
      [195, 400],
    ];
    await touch(page, [path], "touchCancel");
    await expect(page.locator(".rope")).toHaveCount(0);
    await linked(page, "framing.surface.height").toBeNull();
    await touch(page, [path]);
    await linked(page, "framing.surface.height").toBe("2");
    await page.goBack();

    await expect(page.locator(".whereabouts")).toContainText("away");
    const star = await labelledStar(page);
    await page.touchscreen.tap(star.x, star.y);
    await button(page, "Fly there").tap();
    await expect(subject(page)).toHaveText(star.name);
  });
});
