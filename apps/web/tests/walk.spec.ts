// A seeded random walk through the page. `make walk` takes 300 steps.
import type { Page } from "@playwright/test";
import { frameOf, greens } from "./frames";
import { button, DESKTOP, enter, expect, openPanel, SMOOTH_EARTH, store, test, visit } from "./harness";

const ACTIONS = Number(process.env.ACTIONS ?? 12);
const NAMES = ["Jupiter", "Neptune", "Moon", "Sirius", "M31", "Titan", "Sun", "Halley", "Pleiades", "Mars"];
const ZONES: Record<string, string> = {
  Tokyo: "Asia/Tokyo",
  Moab: "America/Denver",
  Kathmandu: "Asia/Kathmandu",
  Reykjavik: "Atlantic/Reykjavik",
};
const PANELS = ["Navigator", "Object", "Camera", "View", "Time", "Plan", "Environment"];

/** Park and Miller's generator. */
function chooser(seed: number) {
  let state = seed;
  return <Item>(items: Item[]): Item => {
    state = (state * 48_271) % 2_147_483_647;
    return items[state % items.length] as Item;
  };
}

const linkOf = (page: Page) => new URL(page.url()).searchParams;

async function expectSomethingOrAReason(page: Page): Promise<void> {
  const codes = greens(await frameOf(page));
  const [black, white] = [codes.every((code) => code < 4), codes.every((code) => code > 250)];
  if (black || white) await expect(page.locator(".notice")).toContainText(/all (white|black)|night side/);
}

/** Where the picture stands at one of the towns that the walk has named. */
async function expectRightClock(page: Page, zones: Map<string, string>): Promise<void> {
  const link = linkOf(page);
  const timeZone = zones.get(link.get("framing.surface.latitude") ?? "");
  const date = new Date(link.get("time") ?? "");
  if (!timeZone || (await button(page.locator(".whereabouts"), "Pause").isVisible())) return;
  const local = new Date(date.getTime() + 500).toLocaleString("sv", { timeZone }).slice(0, -":00".length);
  await expect(page.locator(".whereabouts time")).toHaveText(`${local} local`);
}

test.use({ ...DESKTOP, deviceScaleFactor: 0.25 });

test(`${ACTIONS} actions meet no unexplained blank frame, wrong clock or lost picture`, async ({ page }) => {
  test.setTimeout(ACTIONS * 20_000);
  // It meets tracked exposures of the ground, whose 256 samples take a software driver a minute.
  page.setDefaultTimeout(150_000);
  const choose = chooser(Number(process.env.SEED ?? 2027));
  const zones = new Map<string, string>();
  const find = async (name: string) => {
    await enter(page.locator("#name-box"), name);
    await expect(page.locator("#name-box")).toHaveValue("");
  };
  const pressIfThere = async (name: string) => {
    if (await button(page, name).first().isVisible()) await button(page, name).first().click();
  };
  await store(page, "landscape", '{"version":1,"value":"no"}');
  await visit(page, `${SMOOTH_EARTH}&save=1`);
  await button(page, "Save").click();
  await button(page, "Close").click();
  const saved = () => page.evaluate(() => localStorage.getItem("earthshine.pictures"));
  const library = await saved();

  const actions: Record<string, () => Promise<unknown>> = {
    search: () => find(choose(NAMES)),
    fly: () => pressIfThere("Fly there"),
    town: async () => {
      const town = choose(Object.keys(ZONES));
      await find(town);
      zones.set(linkOf(page).get("framing.surface.latitude") ?? "none", ZONES[town] ?? "");
    },
    picture: async () => {
      await button(await openPanel(page, "Presets"), "Open the library").click();
      const cards = page.getByRole("list", { name: "Included pictures" }).getByRole("listitem");
      await cards.first().waitFor();
      await choose(await cards.all()).click();
      await expect(page.getByRole("dialog")).toHaveCount(0);
    },
    back: async () => {
      if (await page.evaluate("navigation.canGoBack")) await page.goBack();
      if (await page.getByRole("dialog").isVisible()) await button(page, "Close").click();
    },
    reload: async () => {
      const before = await page.locator(".whereabouts strong").innerText();
      const open = page.getByRole("navigation").getByRole("button", { pressed: true });
      const panels = await open.allInnerTexts();
      await page.reload();
      await expect(open).toHaveText(panels);
      await expect(page.locator(".whereabouts strong")).toHaveText(before);
    },
    panel: () => openPanel(page, choose(PANELS)),
    wheel: () =>
      page
        .locator("#sky")
        .hover()
        .then(() => page.mouse.wheel(0, choose([-1500, -400, 400, 1500]))),
    key: () => page.locator("#sky").press(choose(["f", "Home", "Escape"])),
  };
  for (let step = 0; step < ACTIONS; step++) {
    const name = choose(Object.keys(actions));
    await test.step(`${step}: ${name}`, async () => {
      await actions[name]?.();
      // The clock is held, so that the view comes to rest.
      await pressIfThere("Pause");
      await expectSomethingOrAReason(page);
      await expectRightClock(page, zones);
    });
  }
  expect(await saved()).toBe(library);
});
