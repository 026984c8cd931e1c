import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import { gzipSync, zipSync } from "fflate";
import { writeArrayBuffer } from "geotiff";
import { decoded, frameOf, likeness } from "./frames";
import {
  test as base,
  button,
  enter,
  expect,
  expectAccessible,
  listen,
  openPanel,
  PROGRAM,
  settle,
  startServer,
  visit,
} from "./harness";
import { serveTiles } from "./tile-server";

const VIEW = "?site=0.5,20.5&time=2025-03-20T10:00:00Z&heading=90&air=off&noise=off&zoom=1";
const OFFER = "Load the real landscape";
/** A plateau at 900 m, with a ridge to the east of the site. */
const ridge = (_: number, longitudeDeg: number) =>
  900 + 1500 * Math.exp(-(((longitudeDeg - 20.6) / 0.02) ** 2));

const test = base.extend<{ tiles: Awaited<ReturnType<typeof serveTiles>> }>({
  tiles: async ({ errors }, use) => {
    const tiles = await serveTiles(ridge, 7);
    await use(tiles);
    tiles.stop();
    // A browser logs each 404.
    errors.push(...errors.splice(0).filter((error) => !error.includes(tiles.origin)));
  },
});
test.use({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 0.2 });

async function expectElevation(page: Page, metres: string): Promise<void> {
  const panel = await openPanel(page, "Camera");
  await expect(panel).toContainText(`Elevation${metres} m`);
  await button(page.getByRole("navigation"), "Camera").click();
  await expect(panel).toBeHidden();
}

test("no other host is asked until the user says so, and then the ground is the command line's", async ({
  page,
  tiles,
}) => {
  const mirrored = { ...process.env, EARTHSHINE_MIRROR: tiles.origin };
  const { url, stop } = await startServer([], mirrored);
  const origins = new Set<string>();
  page.context().on("request", (request) => origins.add(new URL(request.url()).origin));
  await visit(page, `${url}${VIEW}&online=on`);
  await expect(page.getByRole("alert")).toContainText("only the host");
  await visit(page, url + VIEW);
  const invented = await frameOf(page);
  const offer = page.getByRole("region", { name: "The real landscape" });
  await expect(offer).toContainText(/Mapterhorn.*IP address/);
  await expectAccessible(page);
  expect([...origins]).toEqual([new URL(url).origin]);
  expect(tiles.asked).toEqual([]);

  tiles.garbled = true;
  await button(offer, OFFER).click();
  await expect(page.getByRole("alert")).toContainText(/Mapterhorn: its answer is garbled/);
  await settle(page);
  tiles.garbled = false;
  await button(page, "Try again").click();
  await expectElevation(page, "900");
  const real = await frameOf(page);
  await expect(page.locator(".credit")).toContainText("© Mapterhorn");
  expect(tiles.asked.filter((asked) => !/^\/[\w/.-]+$/.test(asked))).toEqual([]);
  expect(likeness(real, invented)).toBeLessThan(30);

  const asked = tiles.asked.length;
  await visit(page, url + VIEW);
  expect(likeness(real, await frameOf(page))).toBeGreaterThan(45);
  expect(tiles.asked.slice(asked)).toEqual([]);
  const file = test.info().outputPath("rendered.png");
  const flags = ["--online", "--picture", VIEW, "--size", `${real.width}x${real.height}`, "-o", file];
  await promisify(execFile)(PROGRAM, ["render", ...flags], { env: mirrored });
  expect(likeness(real, decoded(readFileSync(file)))).toBeGreaterThan(35);

  await (await openPanel(page, "Environment")).getByRole("switch", { name: OFFER }).uncheck();
  await expect.poll(() => page.evaluate(() => caches.has("earthshine services"))).toBe(false);
  await expect(page.locator(".credit")).toHaveCount(0);
  await expect(offer).toHaveCount(0);
  await page.close();
  await stop();
});

test("a downloaded photograph holds its credit, and fails when the service does", async ({ page, tiles }) => {
  const { url, stop } = await startServer(["--online"], { ...process.env, EARTHSHINE_MIRROR: tiles.origin });
  await visit(page, `${url}${VIEW}&terrain=measured&save=1`);
  await page.getByLabel("Size in pixels").fill("48x32");
  await page.context().route("**/services/mapterhorn/**", (route) => route.fulfill({ body: "words" }));
  await button(page, "Download the photograph").click();
  await expect(page.locator("dialog")).toContainText("its answer is garbled");
  await page.context().unrouteAll();
  const download = page.waitForEvent("download");
  await button(page, "Download the photograph").click();
  expect(readFileSync(await (await download).path(), "latin1")).toMatch(/tEXtSource\0.*Mapterhorn/);
  await page.close();
  await stop();
});

test("the user's own heights come from a zipped tile or a gzipped GeoTIFF", async ({ page }) => {
  await visit(page, `${VIEW}&terrain=measured&pitch=80`);
  const choose = async (name: string, bytes: Uint8Array) =>
    (await openPanel(page, "Environment"))
      .locator("input[accept*=hgt]")
      .setInputFiles({ name, mimeType: "", buffer: Buffer.from(bytes) });
  const zip = zipSync({
    "A34/N00E020.hgt": new Uint8Array(2 * 1201 ** 2).fill(1),
    README: Uint8Array.of(65),
  });
  await choose("cut.zip", zip.subarray(0, 900));
  await expect(page.getByRole("alert")).toContainText("cut.zip is damaged");
  await choose("download (1).zip", zip);
  await expectElevation(page, "257");

  // The site is at 444,364 E and 55,267 N in UTM zone 34N. The heights rise by 1 m in each 30 m to the east.
  const side = 61;
  const tiff = writeArrayBuffer(
    Float32Array.from({ length: side ** 2 }, (_, at) => 700 + (at % side)),
    {
      width: side,
      height: side,
      GTModelTypeGeoKey: 1,
      ProjectedCSTypeGeoKey: 32634,
      ModelPixelScale: [30, 30, 0],
      ModelTiepoint: [0, 0, 0, 444364 - 15 * side, 55267 + 15 * side, 0],
    },
  );
  await choose("lidar.tif.gz", gzipSync(new Uint8Array(tiff)));
  await expectElevation(page, "730");
  await expect.poll(() => decodeURIComponent(page.url())).toContain("lidar.tif");
  await button(await openPanel(page, "Environment"), "Remove the heights").click();
  await expect.poll(() => decodeURIComponent(page.url())).not.toContain("lidar.tif");
});

test("the page's own server passes on its --tiles, with no question asked", async ({ page, tiles }) => {
  const { url, stop } = await startServer(["--tiles", `${tiles.origin}/aws/{z}/{x}/{y}`]);
  await visit(page, url + VIEW);
  await expectElevation(page, "900");
  await expect(button(page, OFFER)).toHaveCount(0);
  await page.close();
  await stop();
});

test("satellites come from one tap or from a file, and their passes are listed", async ({ page }) => {
  const keys =
    "OBJECT_NAME,EPOCH,MEAN_MOTION,ECCENTRICITY,INCLINATION,RA_OF_ASC_NODE,ARG_OF_PERICENTER,MEAN_ANOMALY,NORAD_CAT_ID,BSTAR";
  const sets = (name: string, number: number) =>
    `${keys}\n${name},2025-06-01T00:00:00,15.5,0.0003,51.64,20,90,10,${number},0.0002\n`;
  const headers = { "Access-Control-Allow-Origin": "*" };
  const celestrak = await listen((_, response) =>
    response.writeHead(200, headers).end(sets("ISS (ZARYA)", 25544)),
  );
  const { url, stop } = await startServer([], { ...process.env, EARTHSHINE_MIRROR: celestrak.origin });
  await visit(page, `${url}?site=-45,170&time=2025-05-26T00:00:00Z&terrain=off`);
  const plan = await openPanel(page, "Plan");
  await button(plan, "Get the ISS and bright satellites").click();
  await plan.getByRole("radio", { name: "Events" }).click();
  await plan.getByLabel("Which events").selectOption("Passes");
  await expect(plan.getByRole("list", { name: "Events" })).toContainText("ISS");
  const buffer = Buffer.from(sets("SCHOOLSAT", 99999));
  await plan
    .getByLabel("Choose TLE or OMM")
    .setInputFiles({ name: "ours.csv", mimeType: "text/csv", buffer });
  await expect(plan).toContainText("ours.csv");
  await enter(page.locator("#name-box"), "Schoolsat");
  await expect(page.locator(".selection h2")).toHaveText("SCHOOLSAT");
  await page.close();
  await stop();
  celestrak.stop();
});
