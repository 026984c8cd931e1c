// The ways in which a visitor could lose the picture, their settings or their work.
import type { Page } from "@playwright/test";
import { countCalls, frameOf, meanLevel } from "./frames";
import {
  button,
  DESKTOP,
  EARTH,
  enter,
  expect,
  linked,
  linkedNumber,
  openPanel,
  SMOOTH_EARTH,
  settle,
  test,
  visit,
} from "./harness";

test.use(DESKTOP);

const subject = (page: Page) => page.locator(".whereabouts strong");
const find = (page: Page, text: string) => enter(page.locator("#name-box"), text);

test("a picture's settings stay behind, the user's go along, and a blank frame says why", async ({
  page,
}) => {
  await visit(page, "?preset=milky-way&terrain=off");
  await find(page, "Jupiter");
  await button(page, /Fly there/).click();
  await expect(subject(page)).toHaveText("Jupiter");
  await linked(page, "processing.mode").toBe("enhanced");
  await linked(page, "label").toBeNull();
  expect(meanLevel(await frameOf(page))).toBeLessThan(180);

  const camera = await openPanel(page, "Camera");
  await camera.getByRole("radio", { name: "Manual" }).click();
  await enter(camera.getByLabel("ISO value"), "ISO 102,400");
  await enter(camera.getByLabel("Shutter value"), "1");
  await enter(camera.getByLabel("Zoom value"), "4×");
  await expect(page.locator(".notice")).toContainText("The picture is all white");
  await button(page, "Expose it for me").click();
  await linked(page, "processing.mode").toBe("enhanced");
  await enter(camera.getByLabel("Aperture value"), "wide");
  await expect(camera.getByRole("alert")).toHaveText(/^Aperture: "wide" is not accepted/);

  await visit(page, "?at=Mars");
  await expect(page.getByLabel("Zoom value")).toHaveValue("4×");
  expect((await page.locator(".dock-body").boundingBox())?.width).toBeLessThan(340);
});

test("the night side offers the lit one, and a framed pair clears the panel", async ({ page }) => {
  await visit(page, "?at=Neptune&time=2025-06-21T12:00:00Z&phase=160&distance=1e9");
  const camera = await openPanel(page, "Camera");
  await find(page, "Neptune");
  await button(page, "Show the lit side").click();
  await expect(camera).toContainText(/Phase angle\s*[3-6]\d/);
  const [sky, panel] = await Promise.all([page.locator("#sky").boundingBox(), camera.boundingBox()]);
  expect((sky?.x ?? 0) + (sky?.width ?? 0)).toBeLessThanOrEqual(panel?.x ?? 0);

  const presets = await openPanel(page, "Presets");
  await presets.getByText("Compositions").click();
  await button(presets, "Full").click();
  await expect(camera).toContainText(/Phase angle\s*1?\d(\.\d+)?°/);
});

test("the sky takes the keys and the wheel, and Back loses no place", async ({ page }) => {
  await visit(page, `${SMOOTH_EARTH}&site=46,8`);
  const camera = await openPanel(page, "Camera");
  await button(camera, /^Back to orbit/).click();
  await linked(page, "framing.surface.latitude").toBeNull();
  await camera.getByLabel("Dolly").focus();
  await page.mouse.move(400, 300);
  await page.mouse.wheel(0, 100);
  await page.keyboard.press("Space");
  await expect(button(page.locator(".whereabouts"), "Pause")).toBeVisible();
  await find(page, "Moon");
  await expect(subject(page)).toHaveText("Moon");
  await page.goBack();
  await expect(subject(page)).toHaveText("Earth");
  await expect(button(page.locator(".whereabouts"), "Pause")).toBeVisible();
  await page.goBack();
  await linked(page, "site").toBe("46,8");

  await page.locator("#sky").focus();
  await page.keyboard.press("e", { delay: 300 });
  for (let turn = 0; turn < 6; turn++) await page.mouse.wheel(0, 2000);
  await expect(page.locator(".whereabouts")).toContainText("away");
  await page.keyboard.press("h");
  await expect(subject(page)).toBeHidden();
  await page.keyboard.press("Escape");
  await expect(subject(page)).toBeVisible();

  await page.keyboard.press("Home");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await find(page, "Saturn");
  await expect(subject(page)).toHaveText("To Saturn");
  await page.mouse.wheel(0, 300);
  await expect(page.locator(".whereabouts")).toContainText(/^Saturn[\d,]+ km away/);
});

test("with the Camera panel open and the clock running, the view rests", async ({ page }) => {
  const draws = await countCalls(page, "fenceSync");
  await visit(page, "?site=10,20&time=2025-06-21T22:00:00Z&terrain=off&fov=40");
  await openPanel(page, "Camera");
  await button(page.locator(".whereabouts"), "Play").click();
  await settle(page);
  const before = await draws();
  await page.waitForTimeout(3000);
  expect((await draws()) - before).toBeLessThan(20);
});

test("light pollution is one setting, and the lights of the sky have controls", async ({ page }) => {
  await visit(page, "?site=51.5,-0.1&time=2025-01-29T23:00:00Z&terrain=off");
  const environment = await openPanel(page, "Environment");
  await environment.getByRole("radio", { name: "My own" }).click();
  await enter(environment.getByLabel("mag/arcsec² value"), "21.1");
  await expect(environment.getByLabel("Bortle class value")).toHaveValue("4");
  await enter(environment.getByLabel("Bortle class value"), "9");
  await expect(environment.getByLabel("mag/arcsec² value")).toHaveValue("17.5");
  await environment.getByRole("switch", { name: "Moon's disc" }).click();
  await linked(page, "moon.disc").toBe("off");
  await enter(environment.getByLabel("Starlight value"), "50%");
  await linkedNumber(page, "starlight").toBe(0.5);
  await enter((await openPanel(page, "Camera")).getByLabel("Height value"), "1,500 m");
  await linkedNumber(page, "framing.surface.height").toBe(1500);
});

test("nothing in the library is lost or changed by accident", async ({ page, context }) => {
  await visit(page, `presets/${EARTH}&igshid=abc.`);
  await expect(page.locator(".notice")).toHaveCount(0);
  const tab = (within: Page, name: string) => within.getByRole("radio", { name }).click();
  const names = page.getByRole("list", { name: "Saved pictures" }).getByRole("listitem");
  await tab(page, "Saved");
  await page.getByText("Paste JSON").click();
  const paste = async (json: string) => {
    await page.getByLabel("JSON").fill(json);
    await button(page, "Import").click();
  };
  await paste("{}");
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("no picture");
  await paste(JSON.stringify(["A", "B", "C"].map((label) => ({ label, at: "Moon", time: "2025-01-01" }))));
  await button(page, "Delete A").dblclick();
  await expect(names).toHaveText(["B", "C"]);

  await button(page, "Rename B").click();
  await page.getByLabel("New name").fill("not this");
  await page.getByLabel("JSON").pressSequentially("typed elsewhere");
  await expect(button(page, "Delete B")).toBeVisible();
  await enter(page.getByLabel("New name"), "D");

  const other = await context.newPage();
  await visit(other, `presets/${EARTH}`);
  await tab(other, "Saved");
  await button(other, "Rename D").click();
  await enter(other.getByLabel("New name"), "E");
  await expect(names).toHaveText(["E", "C"]);
  await other.close();
  await button(page, "Undo rename").click();
  await expect(names).toHaveText(["E", "C"]);

  await tab(page, "Current view");
  await page.getByLabel("Size in pixels").fill("320x180");
  const download = page.waitForEvent("download");
  await button(page, "Download the photograph").click();
  await tab(page, "Included");
  expect((await download).suggestedFilename()).toMatch(/\.png$/);
});

test("a tour goes on behind a half-typed name", async ({ page }) => {
  await visit(page, SMOOTH_EARTH);
  await button(await openPanel(page, "Guide"), /tour/i)
    .first()
    .click();
  await button(await openPanel(page, "Presets"), "Save this view").click();
  await page.getByLabel("Name", { exact: true }).fill("Half a na");
  const stops = await page.evaluate(() => history.length);
  await expect.poll(() => page.evaluate(() => history.length), { timeout: 90_000 }).toBeGreaterThan(stops);
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("Half a na");
});
