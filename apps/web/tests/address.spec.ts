import { button, DESKTOP, EARTH, enter, expect, linked, openPanel, test, visit } from "./harness";

test.use(DESKTOP);

const MARKUP = `<img src=x onerror="document.title='ran'">`;

test("the address follows the view, and Back and Forward follow the address", async ({ page }) => {
  const subject = page.locator(".whereabouts strong");
  await visit(page, "?at=g:milky-way/s:SOL/b:5");
  await expect(subject).toHaveText("Jupiter");
  await enter(page.locator("#name-box"), "Mars");
  await linked(page, "address").toBe("g:milky-way/s:SOL/b:4");
  await button(await openPanel(page, "Presets"), "Open the library").click();
  await expect(page).toHaveURL(/\/presets\/\?shot=2/);
  await button(page.getByRole("dialog"), "Saturn").click();
  await expect(page).toHaveURL(/\d\/\?preset=saturn$/);
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await page.goBack();
  await expect(page.getByRole("dialog", { name: "Library" })).toBeVisible();
  await expect(subject).toHaveText("Mars");
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.goBack();
  await expect(subject).toHaveText("Jupiter");
  for (let step = 0; step < 3; step++) await page.goForward();
  await expect(subject).toHaveText("Saturn");
});

test("a bad link names its field, as text, over the default view", async ({ page }) => {
  await visit(page, `?shot=2&address=Mars&lens.focal=${encodeURIComponent(MARKUP)}`);
  await expect(page.locator(".notice")).toContainText(/lens\.focal.*<img src=x/);
  await expect(page.locator(".whereabouts strong")).toHaveText("Earth");
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("save=1 suggests a name and saves nothing by itself", async ({ page }) => {
  await visit(page, `${EARTH}&label=${encodeURIComponent(MARKUP)}&save=1`);
  await expect(page.getByRole("textbox", { name: "Name" })).toHaveValue(MARKUP);
  expect(await page.evaluate(() => localStorage.getItem("earthshine.pictures"))).toBeNull();
  await button(page, "Save").click();
  await expect(page.locator("dialog .caption")).toHaveText(MARKUP);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});
