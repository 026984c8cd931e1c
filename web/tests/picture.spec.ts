import { drag, EARTH, expect, frameOf, likeness, linked, rendered, test, visit } from "./harness";

test.use({ viewport: { width: 800, height: 400 } });

test("a dragged view reloads from its link, and matches the command line's", async ({ page }) => {
  await visit(page, EARTH);
  const before = await frameOf(page);
  await drag(page, [400, 200], [90, -30]);
  await linked(page, "shot").toBe("2");
  const dragged = await frameOf(page);
  expect(await likeness(page, before, dragged)).toBeLessThan(30);

  await page.reload();
  const reloaded = await frameOf(page);
  expect(await likeness(page, dragged, reloaded)).toBeGreaterThan(50);
  expect(await likeness(page, reloaded, rendered(page.url(), "800x400"))).toBeGreaterThan(45);
});
