import type { Locator, Page } from "@playwright/test";
import { countTokens } from "gpt-tokenizer/encoding/cl100k_base";
import {
  button,
  DESKTOP,
  drag,
  enter,
  expect,
  expectAccessible,
  linked,
  openPanel,
  PHONE,
  press,
  startServer,
  test,
  visit,
} from "./harness";
import { fakeSpeech, ScriptedModel } from "./scripted-model";

const KEY = "sk-only-the-relay-knows-this";
const PASSWORD = "sésame ouvre-toi";
/** Small in the frame, so that there is little to draw. */
const MOON = "?at=Moon&time=2025-06-21T12:00:00Z&fill=0.1";
const SOL = "g:milky-way/s:SOL";

let model: ScriptedModel;
let server: Awaited<ReturnType<typeof startServer>>;

const said = (page: Page) => expect.poll(() => page.evaluate(() => speech.said), { intervals: [30] });
const ask = (panel: Locator, words: string) => enter(panel.getByLabel("Question"), words);

async function expectNoRequest(page: Page): Promise<void> {
  await page.waitForTimeout(400);
  expect(model.waiting).toHaveLength(0);
}

async function tour(page: Page, panel: Locator): Promise<void> {
  await ask(panel, "Show me three moons");
  let turn = await model.next();
  turn.reply(
    "",
    ["read_record", { name: "Io" }],
    ["read_record", { name: "Europa" }],
    ["survey", { radius: 1, sea: "yes" }],
  );
  turn = await model.next();
  expect(turn.results).toMatchObject([{ name: "Io" }, { name: "Europa" }, { matches: 2 }]);
  for (const name of ["Io", "Europa", "Callisto"]) {
    turn.reply(`Off to ${name}.`, ["go_to", { name, seconds: 0.2, fill: 0.1 }], ["go_to", { name: "Mars" }]);
    turn = await model.next();
    const [receipt, second] = turn.results;
    expect(receipt).toMatchObject({ arrived: true, view: { subject: { name }, moving: false } });
    expect(receipt.view.on_screen).toContainEqual(expect.objectContaining({ name, seen_as: "disc" }));
    expect(second.error).toContain("one move");

    await page.evaluate(() => Object.assign(speech, { holding: true }));
    turn.reply(`Here is **${name}**. Look.`, ["linger", { seconds: 0.3 }]);
    await said(page).toContain(`Brook: Here is ${name}.`);
    if (name === "Io") await expectNoRequest(page);
    const released = Date.now();
    await page.evaluate(() => speech.release());
    turn = await model.next();
    expect(turn.at - released).toBeGreaterThanOrEqual(300);
  }
  turn.reply("That is <b>all</b> three.");
  await expect(panel.getByRole("log")).toContainText("That is <b>all</b> three.");
  await linked(page, "address").toBe(`${SOL}/b:5.4`);
}

async function askInMidFlight(page: Page, panel: Locator): Promise<void> {
  await ask(panel, "Now Neptune");
  (await model.next()).reply("Off we go.", ["go_to", { name: "Neptune", seconds: 100 }]);
  await expect(panel.getByRole("status")).toHaveText("Travelling");
  await ask(panel, "How far is it?");
  const turn = await model.next();
  expect(turn.heard).toContain("How far is it?");
  expect(turn.results).toEqual([{ interrupted: true }]);
  expect(turn.view.moving).toBe(false);
  turn.reply("A long way.", ["describe_view", {}]);
  const after = await model.next();
  expect(after.results[0].range_m).toBe(turn.view.range_m);
  after.reply("We are holding here.");
  await expectNoRequest(page);
}

async function correctAloud(page: Page, panel: Locator): Promise<void> {
  await button(panel, "Unmute mic").click();
  await page.evaluate(() => speech.hear("we are holding here"));
  await page.evaluate(() => speech.hear("take me to Pluto"));
  const dropped = await model.next();
  expect(dropped.heard).not.toContain("holding here");
  dropped.delta({
    tool_calls: [{ index: 0, id: "a", function: { name: "go_to", arguments: '{"name":"Pluto"}' } }],
  });
  await page.evaluate(() => speech.hear("no, Mercury"));
  const turn = await model.next();
  await expect.poll(() => dropped.closed).toBe(true);
  expect(turn.heard).toMatch(/Pluto[\s\S]*no, Mercury$/);
  // As Ollama sends calls: whole, all with the index 0, and ended with "stop".
  const whole = (id: string, name: string, values: object) => ({
    index: 0,
    id,
    function: { name, arguments: JSON.stringify(values) },
  });
  turn.delta({ content: "<think>They mean the planet.</think>" });
  turn.delta({
    tool_calls: [
      whole("b", "find", { text: "mercury" }),
      whole("c", "go_to", { name: "Mercury", seconds: 0, fill: 0.1 }),
    ],
  });
  turn.finish("stop");
  const arrival = await model.next();
  expect(arrival.results[1].view.subject.name).toBe("Mercury");
  arrival.reply("Mercury it is.");
  await expect(panel.getByRole("log")).not.toContainText("They mean");
  await button(panel, "Mute mic").click();
  expect(await page.evaluate(() => speech.listening)).toBe(false);
}

async function takeOver(page: Page, panel: Locator): Promise<void> {
  await ask(panel, "And Saturn?");
  const late = await model.next();
  await drag(page, [640, 360], [40, 0]);
  await expect(panel.getByRole("status")).toHaveText("You have the camera");
  late.reply(
    "Saturn, then.",
    ["go_to", { name: "Saturn", seconds: 0 }],
    ["set_time", { time: "2030-01-01" }],
  );
  await said(page).toContain("Brook: Saturn, then.");
  await expectNoRequest(page);
  await button(panel, "Resume").click();
  const resumed = await model.next();
  expect(resumed.view).toMatchObject({ subject: { name: "Mercury" }, utc: "2025-06-21T12:00:00Z" });
  for (const { error } of resumed.results) expect(error).toContain("taken the camera");
  await button(panel, "Pause").click();
  await expect.poll(() => resumed.closed).toBe(true);
}

async function editInMidOrbit(page: Page, panel: Locator): Promise<void> {
  await button(panel, "Resume").click();
  (await model.next()).reply("Round we go.", ["orbit", { seconds: 100 }], ["linger", { seconds: 60 }]);
  await expect(panel.getByRole("status")).toHaveText("Lingering");
  await page.locator("canvas#sky").press("Space");
  await expect(panel.getByRole("status")).toHaveText("You have the camera");
  await page.locator("canvas#sky").press("Space");
  await ask(panel, "Still moving?");
  const turn = await model.next();
  expect(turn.view.moving).toBe(false);
  turn.reply("No.");
}

async function meetA429(panel: Locator): Promise<void> {
  await ask(panel, "Hello?");
  const refused = await model.next();
  const refusedAt = Date.now();
  refused.response.writeHead(429, { "Retry-After": "1" }).end('{"error":{"message":"Rate limit reached"}}');
  const again = await model.next();
  expect(again.at - refusedAt).toBeGreaterThanOrEqual(1000);
  expect(again.body.messages).toEqual(refused.body.messages);
  again.response.writeHead(429, { "Retry-After": "600" }).end('{"error":{"message":"Rate limit reached"}}');
  await expect(panel.getByRole("alert")).toContainText("Rate limit reached. Try again in 600 seconds");
}

async function meetFailures(page: Page, panel: Locator): Promise<void> {
  await button(panel, "Resume").click();
  const dropped = await model.next();
  dropped.delta({ content: "We are going to" });
  dropped.delta({
    tool_calls: [{ index: 0, id: "d", function: { name: "go_to", arguments: '{"name":"Mars"}' } }],
  });
  await expect(panel.getByRole("log")).toContainText("We are going to");
  dropped.response.destroy();
  await expect(panel.getByRole("alert")).toContainText("broke off");

  await button(panel, "Resume").click();
  const failing = await model.next();
  expect(failing.view.subject.name).toBe("Mercury");
  failing.event({ error: { message: `Overloaded, ${KEY}` } });
  await expect(panel.getByRole("alert")).toContainText("Overloaded, ****");

  await button(panel, "Resume").click();
  (await model.next()).reply("", ["go_to", "{name: Mars"], ["teleport", {}], ["survey", { radius: 501 }]);
  const confused = await model.next();
  expect(confused.results.map(({ error }) => error).join()).toMatch(/JSON object.*no tool.*at most 500/);
  confused.event("<html>");
  await expect(panel.getByRole("alert")).toContainText("made no sense");

  await button(panel, "End").click();
  await page.locator("canvas#sky").press("Home");
  await linked(page, "address").toBe(`${SOL}/b:3`);
}

test.describe("with a scripted model", () => {
  test.use({ ...DESKTOP, deviceScaleFactor: 0.25, contextOptions: { reducedMotion: "no-preference" } });
  test.beforeAll(async () => {
    model = new ScriptedModel();
    const env = { ...process.env, EARTHSHINE_GUIDE_KEY: KEY, EARTHSHINE_GUIDE_PASSWORD: PASSWORD };
    const flags = ["--guide-model", "scripted", "--guide-request", '{"reasoning_effort": "low"}'];
    server = await startServer(["--guide-url", await model.start(), ...flags], env);
  });
  test.afterAll(async () => {
    model.stop();
    await server.stop();
  });

  test("the first request is small, and reasoning goes back as it came", async ({ page }) => {
    await fakeSpeech(page);
    await visit(page, `${server.url}?site=Graz&time=2025-01-01T22:00Z&aim=Alnilam&terrain=off`);
    const panel = await openPanel(page, "Guide");
    await enter(panel.getByLabel("Password"), PASSWORD);
    const first = await model.next();
    expect(first.body).toMatchObject({ reasoning_effort: "low" });
    expect(first.view.on_screen.length).toBeGreaterThan(0);
    expect(countTokens(JSON.stringify(first.body))).toBeLessThan(3000);

    const thought = { type: "reasoning.text", index: 0 };
    first.delta({ reasoning_content: "Look ", reasoning_details: [{ ...thought, text: "Look " }] });
    first.delta({
      reasoning_content: "first.",
      reasoning_details: [{ ...thought, text: "first.", signature: "s" }],
    });
    first.reply("", ["describe_view", {}], ["draw", {}]);
    const second = await model.next();
    expect(second.body.messages[2]).toMatchObject({
      reasoning_content: "Look first.",
      reasoning_details: [{ ...thought, text: "Look first.", signature: "s" }],
    });
    expect(second.results[1].error).toContain("no tool");
    second.reply("Hello.");
    await said(page).toEqual([expect.stringMatching(/: Hello\.$/)]);
  });

  test("the guide tours, listens, yields, and survives its model", async ({ page, errors }) => {
    const fetched: string[] = [];
    page.on("request", (request) => fetched.push(request.url()));
    await fakeSpeech(page);
    await visit(page, server.url + MOON);
    expect(fetched.filter((url) => /guide/i.test(url))).toEqual([]);
    const panel = await openPanel(page, "Guide");

    await test.step("a wrong password", async () => {
      await expect(panel).toContainText("The guide and its voice are an AI (scripted)");
      await panel.getByLabel("Voice").selectOption("Brook");
      await enter(panel.getByLabel("Password"), "open sesame");
      await expect(panel.getByRole("alert")).toContainText("not the guide's password");
      expect(model.waiting).toHaveLength(0);
      expect(errors.splice(0)).toEqual([expect.stringContaining("401")]);
    });
    await test.step("an introduction", async () => {
      await enter(panel.getByLabel("Password"), PASSWORD);
      const first = await model.next();
      expect(first.request.url).toBe("/v1/chat/completions");
      expect(first.request.headers.authorization).toBe(`Bearer ${KEY}`);
      expect(first.heard).toMatch(/"Brook".*Introduce yourself/);
      first.reply("Hello, I am Brook. Ask me anything!");
      await said(page).toEqual(["Brook: Hello, I am Brook.", "Brook: Ask me anything!"]);
      expect(await page.evaluate(() => speech.listening)).toBe(false);
    });
    await test.step("a three-stop tour", () => tour(page, panel));
    await expectAccessible(page);
    await test.step("a question in mid-flight", () => askInMidFlight(page, panel));
    await test.step("a correction", () => correctAloud(page, panel));
    await test.step("a takeover, and a late reply", () => takeOver(page, panel));
    await test.step("a key pressed during a gentle orbit", () => editInMidOrbit(page, panel));
    await test.step("a 429", () => meetA429(panel));
    await test.step("a dropped stream, an error and nonsense", () => meetFailures(page, panel));
  });
});

test.describe("with no model, on a phone", () => {
  test.use(PHONE);

  test("the panel says how to set one, and offers a plain tour", async ({ page }) => {
    await fakeSpeech(page);
    await visit(page, MOON);
    const panel = await openPanel(page, "Guide");
    await expect(panel).toContainText("serve --guide-url URL --guide-model NAME");
    await expectAccessible(page);
    await press(button(panel, "Tour this system"));
    await expect(panel).toContainText("Not an AI");
    await expect(panel.getByRole("log")).toContainText("This is the Sun");
    await page.evaluate(() => Object.assign(speech, { holding: true }));
    await expect(panel.getByRole("log")).toContainText(
      "This is Mercury, a rocky planet of the Sun. It is 38 percent as wide",
    );
    await linked(page, "address").toBe(`${SOL}/b:1`);
    await openPanel(page, "Time");
    await press(button(page, /^This is Mercury/));
    await page.locator("canvas#sky").press("ArrowLeft");
    await expect(panel.getByRole("status")).toHaveText("Paused");
  });
});
