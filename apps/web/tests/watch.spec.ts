// Watching the sky from one's own place: the way in, the selection, time, and the phone's senses.
import type { Page } from "@playwright/test";
import { decoded } from "./frames";
import {
  atBothSizes,
  button,
  DESKTOP,
  enter,
  expect,
  expectAccessible,
  linked,
  linkedNumber,
  openPanel,
  PHONE,
  press,
  SMOOTH_EARTH,
  settle,
  store,
  test,
  touch,
  visit,
} from "./harness";

/** Orion stands in the south, under a gibbous Moon. */
const MOAB = "?site=38.57,-109.55&time=2027-01-19T05:00:00Z&heading=180&pitch=40&fov=100&terrain=off";

const card = (page: Page) => page.getByRole("region", { name: "Selection" });
const clock = (page: Page) => page.locator(".whereabouts time");
const find = (page: Page, text: string) => enter(page.locator("#name-box"), text);

test.beforeEach(({ page }) => store(page, "landscape", '{"version":1,"value":"no"}'));

atBothSizes((phone) => {
  test("Sky from here is one tap, rounds the place, and is remembered", async ({ page, context }) => {
    await context.grantPermissions(["geolocation"]);
    await context.setGeolocation({ latitude: 35.689487, longitude: 139.691706 });
    await visit(page, SMOOTH_EARTH);
    await press(button(page, "Sky from here"));
    await linked(page, "framing.surface.latitude").toBe("35.69");
    await linked(page, "framing.surface.longitude").toBe("139.69");
    const inTokyo = new Date().toLocaleString("sv", { timeZone: "Asia/Tokyo" });
    await expect(clock(page)).toContainText(inTokyo.slice(0, "2027-01-19".length));
    await expect(clock(page)).toContainText("local");
    await expectAccessible(page);

    const focal = Number(new URL(page.url()).searchParams.get("lens.focal"));
    if (phone)
      await touch(page, [
        [
          [180, 300],
          [100, 300],
        ],
        [
          [210, 300],
          [290, 300],
        ],
      ]);
    else await page.mouse.move(640, 250).then(() => page.mouse.wheel(0, -900));
    await linkedNumber(page, "lens.focal").toBeGreaterThan(2 * focal);
    await linked(page, "framing.surface.height").toBe("2");

    await context.clearPermissions();
    await visit(page, SMOOTH_EARTH);
    await press(button(page, "Sky from here"));
    await linked(page, "framing.surface.latitude").toBe("35.69");
  });

  test("a selection has its card, its arrow and its link, and is followed through time", async ({ page }) => {
    await visit(page, MOAB);
    await settle(page);
    const label = await page.locator(".labels text", { hasText: /^Moon$/ }).boundingBox();
    const [x, y] = [(label?.x ?? 0) + (label?.width ?? 0) / 2, (label?.y ?? 0) + (label?.height ?? 0) / 2];
    await (phone ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
    await expect(card(page).getByRole("heading")).toHaveText("Moon");
    await expect(card(page)).toContainText(/up in the .*sets \d\d:\d\d local time/);
    await linked(page, "framing.surface.latitude").toBe("38.57");

    await find(page, "Pleiades");
    await expect(card(page).getByRole("heading")).toContainText("Pleiades");
    await press(button(card(page), "Follow"));
    await linked(page, "framing.follow").not.toBeNull();
    const heading = Number(new URL(page.url()).searchParams.get("framing.surface.heading"));
    await press(clock(page));
    await press(button(page, "On one hour"));
    await expect(clock(page)).toHaveText("2027-01-18 23:00 local");
    await linkedNumber(page, "framing.surface.heading").toBeGreaterThan(heading + 5);
    await expectAccessible(page);
    await page.reload();
    await expect(card(page).getByRole("heading")).toContainText("Pleiades");
    await expect(clock(page)).toHaveText("2027-01-18 23:00 local");

    await visit(page, `${MOAB}&selection=Vega`);
    await expect(card(page)).toContainText("Under the horizon");
    await press(button(page, "Turn to the selection"));
    await linkedNumber(page, "framing.surface.pitch").toBeLessThan(0);
    await find(page, "05h35m17s -05d23m28s");
    await linkedNumber(page, "framing.surface.pitch").toBeCloseTo(90 - 38.57 - 5.39, 0);
  });
});

test.describe("on a desktop", () => {
  test.use(DESKTOP);

  test("a refused location has a way on, and the clock goes with the place", async ({ page }) => {
    await visit(page, MOAB);
    await expect(clock(page)).toHaveText("2027-01-18 22:00 local");
    await find(page, "Tokyo");
    await expect(clock(page)).toHaveText("2027-01-19 14:00 local");
    await page.goBack();
    await expect(clock(page)).toHaveText("2027-01-18 22:00 local");
    await find(page, "48.85,2.35");
    await expect(clock(page)).toHaveText("2027-01-19 06:00 local");

    await button(page, "Sky from here, or another town").click();
    await expect(page.getByRole("dialog")).toContainText("search for a town", { ignoreCase: true });
    await enter(page.getByRole("combobox", { name: "Town" }), "Hobart");
    await linkedNumber(page, "framing.surface.latitude").toBeCloseTo(-42.9, 0);
  });

  test("time is typed, stepped and scrubbed on the site's clock, and a preview outlasts an edit", async ({
    page,
  }) => {
    await visit(page, MOAB.replace("01-19T05", "03-14T05"));
    const time = await openPanel(page, "Time");
    await enter(time.getByLabel("Local date and time"), "21:30");
    await expect(clock(page)).toHaveText("2027-03-13 21:30 local");
    await time.getByRole("radio", { name: "Day" }).click();
    await button(time, "On one day").press("Enter");
    // Summer time has begun meanwhile.
    await linked(page, "time").toBe("2027-03-15T03:30:00Z");
    await time.getByRole("radio", { name: "Sidereal" }).click();
    await button(time, "On one sidereal day").click();
    await expect(clock(page)).toHaveText("2027-03-15 21:26 local");
    await enter(time.getByLabel("Date and time in UTC"), "22:00 local");
    await expect(clock(page)).toHaveText("2027-03-15 22:00 local");
    await enter(time.getByLabel("Date and time in UTC"), "09:30");
    await linked(page, "time").toBe("2027-03-16T09:30:00Z");
    await page.getByLabel("Time of day", { exact: true }).press("ArrowRight");
    await expect(clock(page)).toHaveText("2027-03-16 03:35 local");

    await button(time, "Sunset").click();
    const environment = await openPanel(page, "Environment");
    await enter(environment.getByLabel("Aerosol value"), "20%");
    await linked(page, "air.aerosol").toBe("0.2");
    await button(page.locator(".whereabouts"), "Play").click();
    await button(page, "End preview").click();
    await expect(clock(page)).toHaveText("2027-03-16 03:35 local");
  });

  test("an eclipse has its contacts in the bar", async ({ page }) => {
    await visit(page, "?site=25.7,32.6&time=2027-08-02T09:00:00Z&follow=Sun&focal=400&terrain=off");
    await button(page.locator(".scrubber"), "Peak").click();
    await expect(clock(page)).toHaveText("2027-08-02 13:05 local");
  });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  const hold = (page: Page, alpha: number, beta: number) =>
    page.evaluate(
      (angles) =>
        dispatchEvent(new DeviceOrientationEvent("deviceorientationabsolute", { ...angles, gamma: 0 })),
      { alpha, beta },
    );

  test("it points at the sky, takes a correction, glows red, and says when it has no sensor", async ({
    page,
  }) => {
    await visit(page, MOAB);
    await button(page, "Point at the sky").tap();
    await expect(page.locator(".notice")).toContainText("Drag the sky to look around instead");
    await button(page, "Point at the sky").tap();
    await expect(button(page, "Point at the sky")).toHaveAttribute("aria-pressed", "true");
    await hold(page, 270, 120);
    await linkedNumber(page, "framing.surface.heading").toBeCloseTo(90, 1);
    await linkedNumber(page, "framing.surface.pitch").toBeCloseTo(30, 1);
    await touch(page, [
      [
        [150, 400],
        [170, 400],
        [250, 400],
      ],
    ]);
    await linkedNumber(page, "framing.surface.heading").toBeLessThan(80);
    await linkedNumber(page, "framing.surface.pitch").toBeCloseTo(30, 1);

    // A tap that stops a fling is no click.
    await expect(async () => {
      await button(page, "Red light").tap();
      await expect(page.locator("body.red")).toBeAttached({ timeout: 1000 });
    }).toPass();
    await page.reload();
    await button(page, "Controls and credits").tap();
    await expect(async () => {
      const { data } = decoded(await page.screenshot());
      expect(data.filter((code, at) => at % 4 === 0 && code > 60).length).toBeGreaterThan(100);
      expect(data.filter((code, at) => at % 4 !== 0 && at % 4 !== 3 && code > 0).length).toBe(0);
    }).toPass({ timeout: 10_000 });
  });

  test("every tab is on the screen either way up, a finger walks, and it installs", async ({
    page,
    request,
  }) => {
    await visit(page, MOAB);
    for (const size of [{ width: 844, height: 390 }, PHONE.viewport]) {
      await page.setViewportSize(size);
      for (const tab of await page.getByRole("tab").all()) await expect(tab).toBeInViewport({ ratio: 0.95 });
      await page.getByRole("tab", { name: "Camera" }).tap();
      const sky = await page.locator("#sky").boundingBox();
      expect(Math.min(sky?.width ?? 0, sky?.height ?? 0)).toBeGreaterThan(300);
      await page.getByRole("tab", { name: "Camera" }).tap();
    }
    const walk = button(await openPanel(page, "Camera"), "Walk ahead");
    await walk.scrollIntoViewIfNeeded();
    const { x = 0, y = 0 } = (await walk.boundingBox()) ?? {};
    await touch(page, [
      [
        [x + 9, y + 9],
        [x + 10, y + 9],
        [x + 9, y + 9],
      ],
    ]);
    await linkedNumber(page, "framing.surface.latitude").toBeLessThan(38.57);

    const protocol = await page.context().newCDPSession(page);
    const { errors, data } = await protocol.send("Page.getAppManifest");
    expect(errors).toEqual([]);
    const { display, icons } = JSON.parse(data ?? "");
    expect(display).toBe("standalone");
    expect(decoded(await (await request.get(icons[0].src)).body()).width).toBe(512);
  });
});
