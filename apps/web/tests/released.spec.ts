// What the page of release 0.1.0 stored opens whole. tests/released/README.md describes the files.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { button, DESKTOP, expect, linked, openPanel, SMOOTH_EARTH, store, test, visit } from "./harness";

const RELEASED = "../../tests/released/0.1.0";
const read = (name: string) => readFileSync(`${RELEASED}/${name}`, "utf8");
const storage: Record<string, string> = JSON.parse(read("local-storage.json"));
const saved: { label: string; link: string }[] = JSON.parse(storage["earthshine.pictures"] ?? "").value;

const cards = (page: Page) => page.getByRole("list", { name: "Saved pictures" });

async function comeBack(page: Page, address: string): Promise<void> {
  for (const [key, text] of Object.entries(storage)) await store(page, key.replace("earthshine.", ""), text);
  await visit(page, address);
}

/** Today's address may have more keys. */
async function expectAddressHolds(page: Page, link: string): Promise<void> {
  await expect
    .poll(() => Object.fromEntries(new URL(page.url()).searchParams))
    .toMatchObject(Object.fromEntries(new URLSearchParams(link)));
}

test.use(DESKTOP);

test("the first release's layout, layers and keys come back", async ({ page }) => {
  await comeBack(page, `${SMOOTH_EARTH}&distance=9e7`);
  const panel = (title: string) => page.locator(`section.panel[aria-label="${title}"]`);
  const navigator = panel("Navigator");
  await expect(navigator.getByRole("radio", { name: "25 ly" })).toBeChecked();
  await expect(button(navigator, "Moons")).toHaveAttribute("aria-pressed", "true");
  for (const name of ["40", "Nearby", "Lines", "Low"])
    await expect(panel("View").getByRole("radio", { name, exact: true })).toBeChecked();
  expect((await navigator.boundingBox())?.x).toBeLessThan(20);
  expect((await panel("View").boundingBox())?.x).toBeGreaterThan(900);
  await expect(page.locator(".dock-tab", { hasText: "Time" })).toBeVisible();
  await expect(page.locator(".hint")).toHaveCount(0);

  await page.keyboard.press("g"); // rebound to frame the subject
  await linked(page, "framing.state.distance").toMatch(/^1\d{7}\./);
});

test("the first release's saved pictures open with every value", async ({ page }) => {
  await comeBack(page, SMOOTH_EARTH);
  expect(saved).toHaveLength(2);
  for (const { label, link } of saved) {
    await button(await openPanel(page, "Presets"), "Open the library").click();
    await page.getByRole("radio", { name: "Saved" }).check();
    await cards(page).getByText(label).click();
    await expectAddressHolds(page, link);
  }
});

test("the first release's exported file imports", async ({ page }) => {
  await visit(page, `presets/${SMOOTH_EARTH}`);
  await page.getByRole("radio", { name: "Saved" }).check();
  await page.locator("dialog input[type=file]").setInputFiles(`${RELEASED}/exported.json`);
  await expect(cards(page).locator(".caption")).toHaveText(saved.map(({ label }) => label));
  await cards(page).locator(".caption").first().click();
  await expectAddressHolds(page, saved[0]?.link ?? "?missing");
});
