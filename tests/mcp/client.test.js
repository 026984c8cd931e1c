// `earthshine mcp` against the official clients: two editions of the SDK's, which shakes hands, and its stateless successor.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Client as StatelessClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as StatelessTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { Client as EarlyClient } from "mcp-sdk-2025-03-26/client/index.js";
import { StdioClientTransport as EarlyTransport } from "mcp-sdk-2025-03-26/client/stdio.js";

const command = fileURLToPath(new URL("../../build/earthshine", import.meta.url));
const server = { command, args: ["mcp", "--time", "2029-06-01T00:00Z"] };
const identity = { name: "test", version: "1" };
const [WIDTH, HEIGHT] = [160, 90];

/**
 * @param {Client | EarlyClient | StatelessClient} client
 * @param {string} name
 * @param {Record<string, unknown>} values
 * @returns {Promise<any>}
 */
async function call(client, name, values) {
  const result = await client.callTool({ name, arguments: values });
  assert.equal(result.isError, false, JSON.stringify(result.content));
  return result;
}

/** @param {Client | EarlyClient | StatelessClient} client */
async function photographSaturn(client) {
  const { tools } = await client.listTools();
  assert.ok(tools.some((tool) => tool.name === "scene_edit"));
  assert.equal((await client.callTool({ name: "scene_undo", arguments: {} })).isError, true);
  const [match] = (await call(client, "find", { text: "saturn" })).structuredContent.matches;
  assert.equal(match.address, "g:milky-way/s:SOL/b:6");
  await call(client, "scene_edit", {
    operations: [
      { field: "lens.focal", value: "200" },
      { field: "processing.mode", value: "automatic" },
    ],
  });
  await call(client, "go_to", { name: match.address, phase: "10", fill: 0.5 });
  const picture = await call(client, "take_picture", { size: `${WIDTH}x${HEIGHT}`, format: "png" });
  const [image, text] = picture.content;
  assert.equal(picture.structuredContent, undefined);
  assert.equal(JSON.parse(text.text).on_screen[0].name, "Saturn");
  assert.match(JSON.parse(text.text).link, /lens\.focal=200&/);
  assert.equal(image.mimeType, "image/png");
  const decode = ["-v", "error", "-i", "-", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"];
  const pixels = execFileSync("ffmpeg", decode, { input: Buffer.from(image.data, "base64") });
  assert.equal(pixels.length, WIDTH * HEIGHT * 3);
  /** @type {(x: number, y: number, channel?: number) => number} */
  const at = (x, y, channel = 0) => pixels.readUInt8((y * WIDTH + x) * 3 + channel);
  assert.ok(at(80, 42) > 80 && at(80, 42) > at(80, 42, 2), "a bright, yellowish globe");
  assert.ok(at(80 - 40, 45) > 40 && at(80 + 40, 45) > 40, "the B ring, at 1.8 radii to each side");
  assert.ok(at(5, 5) < 30 && at(80, 5) < 30, "a dark sky");

  const [jpeg] = (await call(client, "take_picture", { size: "16x9", format: "jpg" })).content;
  assert.equal(jpeg.mimeType, "image/jpeg");
  assert.equal(Buffer.from(jpeg.data, "base64").readUInt16BE(), 0xffd8);

  const refused = await client.callTool({ name: "go_to", arguments: { name: "Jupitr" } });
  assert.equal(refused.isError, true);
  await assert.rejects(client.callTool({ name: "launch", arguments: {} }), { code: -32602 });
}

test("the SDK's client finds Saturn, sets the lens and gets a picture", async (context) => {
  const client = new Client(identity);
  context.after(() => client.close());
  await client.connect(new StdioClientTransport(server));
  assert.equal(client.getServerVersion()?.name, "earthshine");
  await photographSaturn(client);
});

test("so does a client of revision 2025-03-26", async (context) => {
  const client = new EarlyClient(identity);
  context.after(() => client.close());
  await client.connect(new EarlyTransport(server));
  await photographSaturn(client);
});

test("so does a client of revision 2026-07-28", async (context) => {
  const client = new StatelessClient(identity, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  context.after(() => client.close());
  await client.connect(new StatelessTransport(server));
  await photographSaturn(client);
});

test("the server carries on after a malformed or an oversized request", () => {
  /** @type {(id: number, padding?: string) => string} */
  const ping = (id, padding = "") =>
    JSON.stringify({ jsonrpc: "2.0", id, method: "ping", params: { padding } });
  const lines = [
    "{nonsense",
    ping(1),
    ping(2, "x".repeat(5e6)),
    "[".repeat(1e5),
    "\0",
    `${ping(3)}\r`,
    ping(4),
  ];
  const { status, stdout } = spawnSync(command, server.args, { input: lines.join("\n"), encoding: "utf8" });
  const answers = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    answers.map((answer) => answer.error?.code ?? answer.id),
    [-32700, 1, -32600, -32700, -32700, 3, 4],
  );
  assert.equal(status, 0);
});
