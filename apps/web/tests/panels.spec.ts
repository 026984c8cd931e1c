import { extname } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { frameOf, meanLevel } from "./frames";
import {
  atBothSizes,
  button,
  DESKTOP,
  EARTH,
  enter,
  expect,
  expectAccessible,
  linked,
  linkedNumber,
  openPanel,
  PHONE,
  press,
  SMOOTH_EARTH,
  test,
  visit,
} from "./harness";

const radio = (within: Locator, name: string) => within.getByRole("radio", { name, exact: true });
const box = (within: Locator, name: string) => within.getByRole("textbox", { name, exact: true });

async function driveNavigator(page: Page): Promise<void> {
  const panel = await openPanel(page, "Navigator");
  const rows = panel.getByRole("listitem");
  await press(button(panel, "Planets"));
  await expect(rows.nth(3)).toHaveText(/^Earth/);
  await press(button(rows, /^Jupiter/));
  await linked(page, "address").toBe("g:milky-way/s:SOL/b:5");
  await press(button(panel, "Planets"));

  await panel.getByRole("combobox").fill("proxmia");
  await expect(panel.getByRole("option").first().locator("mark").first()).toHaveText("Prox");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(button(panel, "Bodies of Proxima Centauri")).toHaveAttribute("aria-expanded", "true");
  await press(button(panel, "Bodies of Proxima Centauri"));
  await expect(button(panel, "Bodies of Sun")).toHaveAttribute("aria-expanded", "false");

  await press(radio(panel, "50 ly"));
  await expect(panel.getByRole("status")).toHaveText(/^1,\d\d\d systems/);
  await panel.locator(".windowed").evaluate((list) => list.scrollTo(0, 1e6));
  await expect(rows.last()).toHaveText(/(49\.\d|50) ly/);
  expect(await rows.count()).toBeLessThan(100);
  await panel.getByRole("slider", { name: "Neighbourhood" }).focus();
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator(".whereabouts strong")).toHaveText(/Rigil|Toliman/);
}

async function driveCatalogue(page: Page): Promise<void> {
  await press(button(page, "Search for worlds"));
  const dialog = page.getByRole("dialog");
  await press(radio(dialog, "500"));
  await press(button(dialog, "Search"));
  await expect(dialog.getByRole("status")).toContainText(/[1-9][\d,]* worlds in [\d,]+ of/);
  await press(button(dialog, "Stop"));
  await expect(dialog.getByRole("status")).toContainText("Stopped");
  await expectAccessible(page);
  await press(button(dialog, /^Titan/));
  await expect(dialog).toHaveCount(0);
  const object = await openPanel(page, "Object");
  await expect(object.getByRole("heading", { level: 2 })).toHaveText("Titan");
  await expect(object).toContainText(/Mean radius2,57\d/);
  await enter(page.locator("#name-box"), "Sedna");
  await expect(object.locator(".no-data .reason").first()).not.toBeEmpty();
  await expectAccessible(page);
}

async function driveCamera(page: Page): Promise<void> {
  const panel = await openPanel(page, "Camera");
  await expect(panel.getByRole("img", { name: "Histogram" }).locator("path")).toHaveAttribute("d", /v-16/);
  await press(button(panel, "Half"));
  await expect(panel).toContainText("Phase angle90°");
  await enter(box(panel, "Target"), "Moon");
  await press(button(panel, /^Frame both/));
  await linked(page, "framing.target").toBe("g:milky-way/s:SOL/b:3.1");
  await enter(box(panel, "Focal length value"), "-3");
  await expect(panel.getByRole("alert")).toContainText("Focal length");
  await enter(box(panel, "Focal length value"), "50 mm");
  await expect(panel).toContainText("× 27°");
  await panel.getByRole("slider", { name: "Zoom" }).press("PageUp");
  await linkedNumber(page, "lens.zoom").toBeGreaterThan(1);
  await press(radio(panel, "Manual"));
  await expect(panel.getByLabel("Readout")).toContainText("f/2.8");
  for (const fold of await panel.locator("summary").all()) await press(fold);
  await expectAccessible(page);

  await press(button(panel, "My location"));
  await expect(panel).toContainText("47.0700° N, 15.4400° E");
  await expect(panel.getByRole("heading", { name: "Orbit" })).toHaveCount(0);
  await panel.getByRole("combobox", { name: "Site" }).fill("tokio");
  await press(panel.getByRole("option", { name: /^Tokyo/ }).first());
  await linkedNumber(page, "framing.surface.longitude").toBeCloseTo(139.7, 0);
  await expectAccessible(page);
}

async function driveTime(page: Page): Promise<void> {
  const panel = await openPanel(page, "Time");
  await enter(box(panel, "Date and time in UTC"), "2024-03-20 03:00");
  await expect(panel).toContainText("Asia/Tokyo");
  await expect(box(panel, "Local date and time")).toHaveValue("2024-03-20 12:00:00");
  await press(button(panel, "Sunset"));
  await expect(panel.getByLabel("Hour and phase")).toHaveText(/^17:5\d · Sunset/);
  await expectAccessible(page);
  await press(panel.getByRole("switch", { name: "Preview time of day" }));
  await linked(page, "time").toBe("2024-03-20T03:00:00Z");
  for (let step = 0; step < 3; step++) await press(button(panel, /^Warp backward/));
  await expect(panel).toContainText("−1 min/s");
  await linked(page, "time").toMatch(/^2024-03-20T02/);
  await press(button(panel, "Now"));
  await expect(panel).toContainText("Paused");
  await linked(page, "time").toContain(String(new Date().getUTCFullYear()));
}

async function driveEnvironment(page: Page): Promise<void> {
  const panel = await openPanel(page, "Environment");
  await press(radio(panel, "My own"));
  await enter(box(panel, "Bortle class value"), "7");
  await linked(page, "bortle").toBe("7");
  await press(panel.getByRole("switch", { name: "Atmosphere" }));
  await linked(page, "air.enabled").toBe("off");
  await press(button(panel, "Undo"));
  await expect(panel.getByRole("switch", { name: "Atmosphere" })).toBeChecked();
  await press(button(panel, "Undo"));
  await expect(box(panel, "Bortle class value")).toHaveValue("5");
  await press(button(panel, "Redo"));
  await expect(box(panel, "Bortle class value")).toHaveValue("7");
  await expectAccessible(page);
}

async function driveView(page: Page): Promise<void> {
  const panel = await openPanel(page, "View");
  const names = page.locator(".labels text");
  await expect(names.first()).toBeAttached();
  await press(radio(panel.getByRole("radiogroup", { name: "Labels" }), "Off"));
  await expect(names).toHaveCount(0);
  await press(radio(panel, "Both"));
  await expect(page.locator(".labels .constellation").first()).toBeAttached();
  await press(radio(panel, "Low"));
  await expectAccessible(page);
}

atBothSizes(() => {
  test.use({ permissions: ["geolocation"], geolocation: { latitude: 47.0707, longitude: 15.4395 } });

  test("Navigator, the catalogue and Object", async ({ page }) => {
    await visit(page, EARTH);
    await driveNavigator(page);
    await driveCatalogue(page);
  });

  test("View, Camera, Time and Environment", async ({ page }) => {
    await visit(page, SMOOTH_EARTH);
    await driveView(page);
    await driveCamera(page);
    await driveTime(page);
    await driveEnvironment(page);
  });
});

test.describe("desktop", () => {
  test.use(DESKTOP);

  test("panels dock, and the layout outlasts a reload and a spell at a phone's width", async ({ page }) => {
    await visit(page, EARTH);
    await openPanel(page, "Presets");
    const time = await openPanel(page, "Time");
    const view = await openPanel(page, "View");
    await view.getByRole("radio", { name: "40" }).check();
    const tab = (title: string) => page.locator(".dock-tab", { hasText: title });
    await tab("Time").dragTo(tab("Presets"));
    const left = async (panel: Locator) => (await panel.boundingBox())?.x;
    await expect.poll(() => left(time)).toBeLessThan(20);

    await page.setViewportSize(PHONE.viewport);
    await expect(page.getByRole("tab", { name: "Time" })).toBeVisible();
    await page.setViewportSize(DESKTOP.viewport);
    await page.reload();
    await expect.poll(() => left(time)).toBeLessThan(20);
    await expect.poll(() => left(view)).toBeGreaterThan(960);
    await expect(view.getByRole("radio", { name: "40" })).toBeChecked();
  });

  test("panels side by side keep their own choices and names", async ({ page }) => {
    await visit(page, SMOOTH_EARTH);
    const navigator = await openPanel(page, "Navigator");
    for (const title of ["View", "Camera", "Plan"]) {
      await (await openPanel(page, title)).waitFor();
      await expect(radio(navigator, "10 ly")).toBeChecked();
      const ids = await page.locator("[id]").evaluateAll((all) => all.map(({ id }) => id));
      expect(ids).toEqual([...new Set(ids)]);
    }
  });

  test("a user's skybox and colour table are shown, and a bad file changes nothing", async ({ page }) => {
    const choose = (within: Locator, name: string, buffer: Buffer) =>
      within
        .locator(`input[accept*="${extname(name)}"]`)
        .setInputFiles({ name, mimeType: "text/plain", buffer });
    await visit(page, `${EARTH}&mode=manual&curve=linear&noise=off&fstop=1&shutter=1`);
    const environment = await openPanel(page, "Environment");
    // Four by two pixels of 0.25 cd/m2, which at EV 0 is 0.25 / 1.2 of white: 126 in sRGB.
    const header = Buffer.from("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n");
    await choose(
      environment,
      "grey.hdr",
      Buffer.concat([header, Buffer.alloc(32, Buffer.of(128, 128, 128, 127))]),
    );
    await button(environment, "Remove grey.hdr").waitFor();
    await choose(environment, "notes.hdr", Buffer.from("not a picture"));
    await expect(page.locator(".notice")).toContainText("notes.hdr: this is not a Radiance");
    expect(meanLevel(await frameOf(page))).toBeCloseTo(126, -0.6);
    const time = await openPanel(page, "Time");
    await expect(time).toContainText("A skybox is a still picture");
    await expect(button(time, "Sunset")).toHaveCount(0);

    const camera = await openPanel(page, "Camera");
    await camera.getByText("Meter, sensor and colour").click();
    await choose(camera, "flat.cube", Buffer.from(`LUT_3D_SIZE 2\r\n${"0.2 0.2 0.2\r\n".repeat(8)}`));
    await button(camera, "Remove flat.cube").waitFor();
    expect(meanLevel(await frameOf(page))).toBeCloseTo(51, 0);
  });
});
