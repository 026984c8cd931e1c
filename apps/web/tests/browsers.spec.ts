// The page's main paths in Firefox and WebKit, whose frames must be Chromium's.
import type { Page } from "@playwright/test";
import { type Browser, openFirefox, openWebKit, type Point, startDisplay } from "./browsers";
import { decoded, frameOf, likeness } from "./frames";
import { expect, test, visit } from "./harness";

const MOON = "?at=Moon&time=2027-01-19T05:00:00Z&terrain=off";
const ORION = "?site=38.57,-109.55&time=2027-01-19T05:00:00Z&heading=180&pitch=30&fov=100&terrain=off";
/** `EVERY_VIEW=1` adds those that take long to compile. */
const HEAVY = process.env.EVERY_VIEW
  ? [ORION, ...["moon-base", "cumulus", "saturn", "milky-way"].map((name) => `?preset=${name}`)]
  : [];

const shown = (browser: Browser, selector: string) =>
  expect.poll(
    () =>
      browser.evaluate(
        `[...document.querySelectorAll('${selector}')].map((one) => one.textContent + ' ').join('') || null`,
      ),
    {
      timeout: 90_000,
      intervals: [100],
    },
  );

const settle = (browser: Browser) => shown(browser, "canvas[data-state=still]").not.toBeNull();

async function click(browser: Browser, selector: string, text = ""): Promise<void> {
  const box = `[...document.querySelectorAll('${selector}')]
    .find((element) => element.textContent.includes('${text}'))?.getBoundingClientRect().toJSON() ?? null`;
  await expect.poll(() => browser.evaluate(box)).not.toBeNull();
  const { x, y, width, height } = (await browser.evaluate(box)) as DOMRect;
  await browser.stroke([x + width / 2, y + height / 2]);
}

async function expectChromiumsFrame(browser: Browser, chromium: Page): Promise<void> {
  await settle(browser);
  await browser.evaluate(`document.querySelector('#interface').style.display = 'none'`);
  const frame = decoded(await browser.screenshot());
  await browser.evaluate(`document.querySelector('#interface').style.display = ''`);
  await chromium.setViewportSize({ width: frame.width, height: frame.height });
  await visit(chromium, String(await browser.evaluate("location.href")));
  const decibels = likeness(frame, await frameOf(chromium));
  if (HEAVY.length) console.log(`${decibels.toFixed(1)} dB`);
  expect(decibels).toBeGreaterThan(40);
}

for (const [name, open] of Object.entries({ Firefox: openFirefox, WebKit: openWebKit }))
  test(`${name} drags a world, finds another, saves a view and draws Chromium's frames`, async ({
    page,
    baseURL,
  }) => {
    if (HEAVY.length) test.setTimeout(900_000);
    const display = await startDisplay();
    const browser = await open(display.env);
    try {
      await browser.go(baseURL + MOON);
      await settle(browser);
      await browser.stroke(...[400, 430, 460, 490].map((x): Point => [x, 250]));
      await expect.poll(() => browser.evaluate("location.search")).toContain("shot=2");
      await expectChromiumsFrame(browser, page);

      for (const link of HEAVY) {
        await browser.go(`${baseURL}${link}&noise=off`);
        await expectChromiumsFrame(browser, page);
      }
      await click(browser, "#name-box");
      await browser.enter("Mercury");
      await shown(browser, ".whereabouts strong, .selection h2").toContain("Mercury");

      await click(browser, "nav button", "Presets");
      await click(browser, "button", "Save this view");
      await click(browser, "dialog[open] form input");
      await browser.enter("Mine");
      await expect.poll(() => browser.evaluate("JSON.stringify(localStorage)")).toContain("Mine");
    } finally {
      await browser.close().finally(display.stop);
    }
  });
