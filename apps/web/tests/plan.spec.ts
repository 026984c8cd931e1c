import { readFile } from "node:fs/promises";
import {
  atBothSizes,
  button,
  enter,
  expect,
  expectAccessible,
  linked,
  linkedNumber,
  openPanel,
  PHONE,
  press,
  test,
  touch,
  visit,
} from "./harness";

/** A cheap picture, since these tests are about the panel. */
const PLAIN = "air.enabled=off&terrain=off";

atBothSizes((phone) => {
  test("the night's chart scrubs, and its moments open", async ({ page }) => {
    await visit(page, `?site=47.07,15.44,350&time=2021-03-27T20:00:00Z&${PLAIN}`);
    const panel = await openPanel(page, "Plan");
    await enter(panel.getByRole("textbox", { name: "Time zone" }), "Europe/Vienna");
    await expect(panel.getByLabel("Clock")).toHaveText("21:00");

    const chart = panel.getByRole("slider", { name: "Time of the night" });
    await chart.scrollIntoViewIfNeeded();
    const box = await chart.boundingBox();
    if (!box) throw new Error("the chart is not shown");
    const across = (share: number): [number, number] => [box.x + share * box.width, box.y + box.height / 2];
    if (phone) await touch(page, [[across(0.375), across(0.5), across(0.75)]]);
    else await page.mouse.click(...across(0.75));
    // Eighteen hours after noon, and the clocks went forward in the night.
    await expect(panel.getByLabel("Clock")).toHaveText(/^0(6:5|7:0)\d$/);
    await chart.press("Home");
    await linked(page, "time").toBe("2021-03-27T11:00:00Z");
    // The Sun culminates at 90 - 47.07 + 2.75 degrees.
    await expect(panel.getByRole("list", { name: "Altitudes at 12:00" })).toContainText("Sun 46°");

    const date = panel.getByRole("textbox", { name: "The date on which the night begins" });
    await enter(date, "03/04/2021");
    await expect(panel.getByRole("alert")).toContainText("3 April or 4 March");
    await enter(date, "19 March 2021");
    await press(button(panel, "The night after"));
    await expect(date).toHaveValue("2021-03-20");
    await enter(panel.getByRole("textbox", { name: "One more object to chart" }), "Sirius");
    await expect(panel.getByRole("list", { name: /^Altitudes/ })).toContainText("Sirius");
    await expectAccessible(page);

    await press(button(panel, /^Sunset/));
    await linked(page, "label").toBe("Sunset");
    await linkedNumber(page, "framing.surface.heading").toBeCloseTo(270.4, 0);
  });
});

test.describe(() => {
  test.use(PHONE);
  test("an eclipse is one click from its picture", async ({ page }) => {
    await visit(page, `?at=Earth&time=2024-01-01T00:00:00Z&${PLAIN}`);
    const panel = await openPanel(page, "Plan");
    // NASA has the greatest eclipse at 25.3 N, 104.1 W, and 4 min 28 s long.
    await expect(panel.getByRole("listitem").first()).toContainText(
      /2024-04-08 18:17 · total for 4 min 2[789] s · 25°\sN,\s104°\sW/,
    );

    await enter(panel.getByRole("combobox", { name: "Site to plan for" }), "32.78, -96.80");
    await press(panel.getByRole("radio", { name: "Events" }));
    await press(panel.getByRole("radio", { name: "Eclipses" }));
    await expectAccessible(page);
    await press(button(panel, /^Total solar eclipse/));
    await linked(page, "time").toMatch(/^2024-04-08T18:42:/);
    await expect(button(panel, /^Penumbral lunar eclipse 2024-03-25/)).toBeVisible();
  });

  test("a landmark's spots open with its marker, and are saved for a map", async ({ page }) => {
    await visit(page, `?at=Mars&time=2026-03-20T00:00:00Z&${PLAIN}`);
    const panel = await openPanel(page, "Plan");
    await press(panel.getByRole("radio", { name: "Landmark" }));
    await press(panel.getByRole("radio", { name: "Sun" }));
    await enter(panel.getByRole("textbox", { name: "Dates" }), "2026-03-20");
    await enter(panel.getByRole("textbox", { name: "Landmark" }), "0, 20");
    await expect(panel.getByRole("status").last()).toContainText("how tall");
    await enter(panel.getByRole("textbox", { name: "Its height" }), "100");
    await expect(panel.getByRole("list", { name: "Spots" }).getByRole("listitem")).toHaveCount(2);
    await expectAccessible(page);

    const saved = page.waitForEvent("download");
    await press(button(panel, "GPX"));
    expect(await readFile(await (await saved).path(), "utf8")).toContain("<trkpt");
    // On the equator at an equinox the Sun rises due east.
    await press(button(panel, /rising/));
    await linked(page, "landmark.height").toBe("100");
    await linkedNumber(page, "framing.surface.heading").toBeCloseTo(90, 0);
  });

  test("a horizon of one's own makes the skyline", async ({ page }) => {
    await visit(page, `?site=0,-30&time=2026-03-20T12:00:00Z&${PLAIN}`);
    const panel = await openPanel(page, "Plan");
    await press(panel.getByRole("radio", { name: "Place" }));
    const buffer = Buffer.from("Az;Alt\r\n0;1\r\n90;12,5\r\n180;1\r\n");
    await panel
      .locator("input[type=file]")
      .setInputFiles({ name: "garden.csv", mimeType: "text/csv", buffer });
    await expect(panel.getByRole("img", { name: "The skyline, up to 12.5° high" })).toBeVisible();
    await linked(page, "files.horizon").toMatch(/^garden\.csv:/);
  });
});
