import { readFile } from "node:fs/promises";
import type { RequestListener } from "node:http";
import { extname, join } from "node:path";
import { frameOf, likeness, meanLevel, rendered } from "./frames";
import { button, DESKTOP, drag, EARTH, enter, expect, listen, settle, test, visit } from "./harness";

test.use(DESKTOP);

const FOLDER = "/school/astronomy/";
const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** What `make site` writes, as the plainest of web servers would serve it. */
const plainFiles: RequestListener = async ({ url = "" }, response) => {
  const path = new URL(url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
  const name = path.slice(FOLDER.length);
  const file = join("../../build", name.startsWith("pack/") ? "" : "web", name);
  const bytes = path.startsWith(FOLDER) ? await readFile(file).catch(() => undefined) : undefined;
  const type = TYPES[extname(name)] ?? "application/octet-stream";
  response.writeHead(bytes ? 200 : 404, { "Content-Type": type, "Cache-Control": "no-store" }).end(bytes);
};

test.describe("a static site", () => {
  test.use({ serviceWorkers: "allow" });

  test("works from a sub-path, with its credits, and offline after one visit", async ({ page, errors }) => {
    let down = false;
    const { origin, stop } = await listen((request, response) =>
      down ? void response.writeHead(503).end() : plainFiles(request, response),
    );
    await visit(page, origin + FOLDER + EARTH);
    const online = await frameOf(page);
    await button(page, "Controls and credits").click();
    const credits = await page.getByRole("link", { name: "Data credits" }).getAttribute("href");
    expect(await (await fetch(credits ?? "")).text()).toContain("Hipparcos");
    await page.waitForFunction(() => performance.getEntriesByName("ready for offline").length);
    expect(errors).toEqual([]);
    down = true;
    await page.reload();
    await settle(page);
    errors.splice(0);
    stop();

    await page.reload();
    expect(likeness(online, await frameOf(page))).toBeGreaterThan(60);
    await enter(page.locator("#name-box"), "Sirius");
    await expect(page.locator(".whereabouts strong")).toHaveText("Sirius");
    await visit(page, `${origin}${FOLDER}presets/?preset=saturn`);
    await expect(page.locator("dialog .card img").first()).toHaveJSProperty("naturalWidth", 384);
    expect(errors.splice(0).filter((error) => !error.includes("ERR_CONNECTION_REFUSED"))).toEqual([]);
  });
});

test("another site embeds a picture with one script and one element, which outlasts a failed load", async ({
  page,
  served,
  errors,
}) => {
  const { origin, stop } = await listen((_, response) =>
    response.writeHead(200, { "Content-Type": "text/html" }).end(
      `<script type="module" src="${served}earthshine-view.js"></script>
       <earthshine-view link="${served}${EARTH}" style="width: 640px"></earthshine-view>`,
    ),
  );
  await page.route("**/pack/manifest.txt", (route) => route.abort(), { times: 1 });
  await page.goto(origin);
  await expect(page.getByRole("alert")).toContainText("Could not download");
  const frame = await frameOf(page);
  expect(errors.splice(0).filter((error) => !error.includes("Failed to load resource"))).toEqual([]);
  expect(likeness(frame, rendered(EARTH, frame))).toBeGreaterThan(40);
  await drag(page, [300, 200], [120, 0]);
  expect(likeness(frame, await frameOf(page))).toBeLessThan(30);
  const view = page.locator("earthshine-view");
  await view.evaluate((element) => element.setAttribute("link", "?shot=2&lens.iso=fast"));
  await expect(view.getByRole("alert")).toContainText("lens.iso");
  stop();
});

test("with no WebGL2 the page says what to do", async ({ page }) => {
  await page.addInitScript(() => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }));
  await page.goto("");
  await expect(page.getByRole("alert")).toContainText(/needs WebGL2.*Turn on graphics acceleration/);
});

test("a failed download is named, and the picture comes when it does", async ({ page, errors }) => {
  await page.route("**/pack/stars/bright.bin*", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.route(/399\/colour-[1-9]/, (route) => route.abort());
  await page.goto(`${EARTH}&distance=2r&zoom=3`);
  await expect(page.getByRole("alert")).toContainText("Could not download bright.bin (HTTP 503)");
  await button(page, "Try again").click();
  await expect(page.locator(".notice")).toContainText("Could not download colour-");
  await enter(page.locator("#name-box"), "Saturn");
  await expect(page.locator(".notice", { hasText: "Could not download" })).toHaveCount(0);
  await page.goBack();
  await expect(page.locator(".notice")).toContainText("Could not download colour-");
  await page.unrouteAll();
  await settle(page);
  await expect(page.locator(".notice")).toHaveCount(0);
  expect(meanLevel(await frameOf(page))).toBeGreaterThan(30);
  expect(errors.splice(0).filter((error) => !error.includes("Failed to load resource"))).toEqual([]);
});
