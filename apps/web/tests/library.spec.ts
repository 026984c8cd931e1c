import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { decoded, frameOf, likeness, rendered } from "./frames";
import {
  atBothSizes,
  button,
  DESKTOP,
  drag,
  EARTH,
  enter,
  expect,
  expectAccessible,
  linked,
  openPanel,
  PROGRAM,
  press,
  store,
  test,
  visit,
} from "./harness";

const captions = (page: Page) => page.getByRole("list", { name: "Saved pictures" }).locator(".caption");
const outcome = (page: Page) => page.locator("dialog > footer > p");

async function download(page: Page, trigger: Locator): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(trigger)]);
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

async function save(page: Page, name: string): Promise<void> {
  await press(page.getByRole("radio", { name: "Current view" }));
  await enter(page.getByRole("textbox", { name: "Name" }), name);
  await expect(captions(page).first()).toHaveText(name);
}

const importFile = (page: Page, buffer: Buffer) =>
  page
    .locator("dialog input[type=file]")
    .setInputFiles({ name: "a.json", mimeType: "application/json", buffer });

atBothSizes(() => {
  test("the library saves, renames, replaces, deletes, undoes, exports and imports", async ({ page }) => {
    await visit(page, EARTH);
    const presets = await openPanel(page, "Presets");
    await expect(presets.locator(".card")).toHaveCount(3);
    await expectAccessible(page);
    await press(button(presets, "Open the library"));
    await expectAccessible(page);
    await save(page, "Ünïcode, 地球");
    await press(button(page, /^Rename/));
    await enter(page.getByRole("textbox", { name: "New name" }), "Home");
    await expect(captions(page)).toHaveText(["Home"]);
    await press(button(page, /^Replace Home/));
    await expect(outcome(page)).toContainText("now the current view");
    await expectAccessible(page);
    const exported = readFileSync(await download(page, button(page, "Export saved")));
    await press(button(page, "Delete Home"));
    await expect(captions(page)).toHaveCount(0);
    await press(button(page, "Undo delete"));
    await expect(captions(page)).toHaveText(["Home"]);
    await press(button(page, "Delete Home"));

    const [picture] = JSON.parse(String(exported));
    await importFile(page, Buffer.from(JSON.stringify([picture, { ...picture, lens: { iso: -1 } }])));
    await expect(outcome(page)).toContainText(/picture 2.*lens\.iso/);
    await importFile(page, Buffer.alloc(2_500_000, " "));
    await expect(outcome(page)).toContainText("2 MB");
    await expect(captions(page)).toHaveCount(0);
    await importFile(page, Buffer.from(`\uFEFF${exported}`.replaceAll("\n", "\r\n"), "utf16le"));
    await expect(captions(page)).toHaveText(["Home"]);
  });
});

test.describe("desktop", () => {
  test.use({ ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] });

  test("a saved picture survives a reload, and its link gives a fresh profile the same frame", async ({
    page,
    browser,
  }) => {
    await visit(page, EARTH);
    await drag(page, [640, 360], [-140, 60]);
    await linked(page, "shot").toBe("2");
    const frame = await frameOf(page);
    await button(await openPanel(page, "Presets"), "Save this view").click();
    await expectAccessible(page);
    await save(page, "Mine");
    await expect(page.locator("dialog .thumbnail img")).toHaveJSProperty("naturalWidth", 384);

    await page.reload();
    await page.getByRole("radio", { name: "Saved" }).check();
    await button(page, "Copy a link to Mine").click();
    await expect(outcome(page)).toContainText("clipboard");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    const stranger = await browser.newPage(DESKTOP);
    await visit(stranger, link);
    expect(likeness(frame, await frameOf(stranger))).toBeGreaterThan(50);
    await stranger.close();
  });

  test("a downloaded photograph is the command line's, and carries its link", async ({ page }) => {
    await visit(page, `${EARTH}&save=1`);
    await page.getByLabel("Size in pixels").fill("99999x3");
    await button(page, "Download the photograph").click();
    await expect(outcome(page)).toContainText(/size.*32768/);
    await page.getByLabel("Size in pixels").fill("301x403");
    const png = await download(page, button(page, "Download the photograph"));
    const photograph = decoded(readFileSync(png));
    expect([photograph.width, photograph.height]).toEqual([301, 403]);
    expect(likeness(photograph, rendered(png, photograph))).toBeGreaterThan(45);
    await page.getByRole("radio", { name: "JPEG" }).check();
    const jpeg = await download(page, button(page, "Download the photograph"));
    expect(likeness(photograph, rendered(jpeg, photograph))).toBeGreaterThan(45);
  });

  test("with Metadata off, a download holds no link, place or time", async ({ page }) => {
    await visit(page, `${EARTH}&save=1`);
    await expect(page.getByText("The file holds its place and time")).toBeVisible();
    await page.getByRole("switch", { name: "Metadata" }).uncheck();
    await expect(page.getByText("The file holds no link")).toBeVisible();
    await page.getByLabel("Size in pixels").fill("32x18");
    for (const format of ["PNG", "JPEG"]) {
      await page.getByRole("radio", { name: format }).check();
      const path = await download(page, button(page, "Download the photograph"));
      expect(path).toMatch(/photograph\.(png|jpg)$/);
      expect(readFileSync(path, "latin1")).not.toMatch(/shot=|time=|earthshine/);
    }
    await visit(page, `${EARTH}&save=1`);
    await expect(page.getByRole("switch", { name: "Metadata" })).not.toBeChecked();
  });

  test("a picture says which file it lacks, until it has it or goes on without", async ({ page }) => {
    const table = (level: number) => Buffer.from(`LUT_1D_SIZE 2\n0 0 0\n${level} ${level} ${level}\n`);
    const path = test.info().outputPath("<b>look.cube");
    writeFileSync(path, table(0.5));
    const link = String(execFileSync(PROGRAM, ["link", "--picture", EARTH, "--curve", path])).trim();
    const notice = page.getByRole("alert");
    await visit(page, link);
    await expect(notice).toContainText("taken with <b>look.cube");
    await expectAccessible(page);
    const camera = await openPanel(page, "Camera");
    await camera.getByText("Meter, sensor and colour").click();
    const choose = (name: string, buffer: Buffer) =>
      camera.locator('input[accept=".cube"]').setInputFiles({ name, mimeType: "text/plain", buffer });
    await choose("other.cube", table(0.9));
    await button(camera, "Remove other.cube").waitFor();
    await expect(notice).toContainText("look.cube");
    await choose("renamed.cube", table(0.5));
    await expect(notice).toHaveCount(0);
    await expect(page).toHaveURL(/files\.cube=renamed\.cube:/);

    await visit(page, link);
    await button(page, "Go on without").click();
    await expect(notice).toHaveCount(0);
    await expect(page).not.toHaveURL(/files\./);
  });

  for (const [name, reason] of [
    ["QuotaExceededError", "is full"],
    ["SecurityError", "blocks storage"],
  ] as const)
    test(`a picture can still be exported when the browser ${reason}`, async ({ page }) => {
      await page.addInitScript((name) => {
        Storage.prototype.setItem = () => {
          throw new DOMException("", name);
        };
      }, name);
      await visit(page, `presets/${EARTH}`);
      await save(page, "Kept");
      await expect(page.locator(".banner")).toContainText(reason);
      const [picture] = JSON.parse(readFileSync(await download(page, button(page, "Export them")), "utf8"));
      expect(picture.label).toBe("Kept");
    });

  test("a library from a later version is never written over", async ({ page }) => {
    const later = '{"version":2,"value":"something new"}';
    await store(page, "pictures", later);
    await store(page, "layout", '{"version":1,"value":{"grid":7}}');
    await visit(page, `presets/${EARTH}`);
    await save(page, "Meanwhile");
    await expect(page.locator(".banner")).toContainText("later version");
    expect(await page.evaluate(() => localStorage.getItem("earthshine.pictures"))).toBe(later);
  });
});
