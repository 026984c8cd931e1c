import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { defineConfig } from "@playwright/test";

// Chromium without its windows, which take a third of a run's processor time.
const SHELL = "chromium-headless-shell";
const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, SHELL));

// What a developer has fetched or allowed must not reach the tests.
Object.assign(process.env, {
  EARTHSHINE_CACHE: resolve("../../build/web-tests/cache"),
  EARTHSHINE_ONLINE: "0",
});

export default defineConfig({
  outputDir: "../../build/web-tests",
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "bench", testDir: "bench" },
  ],
  use: {
    serviceWorkers: "block",
    contextOptions: { reducedMotion: "reduce" },
    actionTimeout: 30_000,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
      args: [
        // The system's own GL driver, which is the one that the command line draws with.
        "--use-angle=gl-egl",
        "--ignore-gpu-blocklist",
        "--enable-gpu",
        "--disable-quic",
      ],
    },
  },
});
