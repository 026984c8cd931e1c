import { readFile } from "node:fs/promises";
import { centroid, frameOf, meanLevel } from "./frames";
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
    await press(panel.getByRole("radio", { name: "Night", exact: true }));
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
  test("tonight's sights come first, and stay put while they are opened", async ({ page }) => {
    // In February 2025 Venus set in the evening, and Mars was high at midnight.
    await visit(page, `?site=40.4,-3.7&time=2025-02-10T12:00:00Z&${PLAIN}`);
    const panel = await openPanel(page, "Plan");
    await expect(panel.getByRole("status").last()).toContainText("The night of 2025-02-10");
    await expectAccessible(page);
    await press(button(panel, /^Mars/));
    await linked(page, "time").toMatch(/^2025-02-10T2[0-3]/);
    await press(button(panel, /^Venus.*west/));
    await linked(page, "framing.follow").toBe("g:milky-way/s:SOL/b:2");
  });

  test("an eclipse is one click from its picture", async ({ page }) => {
    await visit(page, `?at=Earth&time=2024-01-01T00:00:00Z&${PLAIN}`);
    const panel = await openPanel(page, "Plan");
    // NASA has the greatest eclipse at 25.3 N, 104.1 W, and 4 min 28 s long.
    await expect(panel.getByRole("listitem").first()).toContainText(
      /2024-04-08 18:17 · total for 4 min 2[789] s · 25°\sN,\s104°\sW/,
    );

    await enter(panel.getByRole("combobox", { name: "Site to plan for" }), "32.78, -96.80");
    await expect(panel.getByRole("textbox", { name: "Time zone" })).toHaveValue("America/Chicago");
    await press(panel.getByRole("radio", { name: "Events" }));
    await panel.getByLabel("Which events").selectOption("Eclipses");
    await expectAccessible(page);
    await press(button(panel, /^Total solar eclipse/));
    await linked(page, "time").toMatch(/^2024-04-08T18:42:/);
    await expect(button(panel, /^Penumbral lunar eclipse 2024-03-25/)).toBeVisible();
  });

  test("an eclipse is followed through its contacts, and Plan keeps its place", async ({ page }) => {
    await visit(page, `?site=25.7,32.65&time=2027-07-01T00:00:00Z&${PLAIN}`);
    const panel = await openPanel(page, "Plan");
    await enter(panel.getByRole("textbox", { name: "Time zone" }), "UTC");
    await press(panel.getByRole("radio", { name: "Events" }));
    await panel.getByLabel("Which events").selectOption("Eclipses");
    await press(button(panel, /^Total solar eclipse 2027/));
    // NASA has Luxor's first contact at 08:40 and its last at 11:26.
    await expect(button(panel, /^First contact/)).toContainText("08:40");
    await press(button(panel, /^Last contact 11:26/));
    await linked(page, "time").toMatch(/^2027-08-02T11:26/);

    await openPanel(page, "Camera");
    await openPanel(page, "Plan");
    await expect(panel.getByLabel("Which events")).toHaveValue("Eclipses");
    await expect(button(panel, /^Total solar eclipse 2027/)).toBeVisible();
    const start = panel.getByRole("textbox", { name: "The date on which the list starts" });
    await expect(start).toHaveValue("2027-07-01");

    // The Sun has moved 19 degrees since the peak. It is a disc in the middle of a dark frame.
    const frame = await frameOf(page);
    expect(Math.abs(centroid(frame)[0] - frame.width / 2)).toBeLessThan(3);
    expect(meanLevel(frame)).toBeLessThan(30);

    await enter(start, "1 January 2030");
    await panel.getByLabel("Which events").selectOption("All");
    await panel.getByLabel("Which events").selectOption("Eclipses");
    await expect(start).toHaveValue("2030-01-01");
    await panel.getByLabel("Which events").selectOption("All");
    await expect(button(panel, /meets/).first()).toBeAttached();
    const rows = await panel.getByRole("list", { name: "Events" }).locator(".detail").allTextContents();
    const times = rows.map((row) => row.slice(0, "2027-08-02 10:05".length));
    expect(times).toEqual(times.toSorted());
  });

  test("a moment keeps the user's exposure, not a picture's, and plays in real time", async ({ page }) => {
    await visit(page, `?site=47,15&time=2021-03-27T20:00:00Z&mode=manual&shutter=1/4000&iso=200&${PLAIN}`);
    const panel = await openPanel(page, "Plan");
    await press(panel.getByRole("radio", { name: "Night", exact: true }));
    await press(button(panel, /^Sunset/));
    await linked(page, "processing.mode").toBe("automatic");

    const camera = await openPanel(page, "Camera");
    await press(camera.getByRole("radio", { name: "Manual" }));
    await enter(camera.getByRole("textbox", { name: "ISO" }), "800");
    const time = await openPanel(page, "Time");
    for (let step = 0; step < 2; step++) await press(button(time, /^Warp forward/));
    await press(button(time, /^Pause/));
    await openPanel(page, "Plan");
    for (const moment of ["Sunrise", "Sunset"]) {
      await press(button(panel, new RegExp(`^${moment}`)));
      await linked(page, "label").toBe(moment);
      await linked(page, "processing.mode").toBe("manual");
      await linked(page, "lens.iso").toBe("800");
    }
    await press(button(await openPanel(page, "Time"), /^Play\s*(Space)?$/));
    await expect(time.getByText("Real time")).toBeVisible();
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
