import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { defineConfig, type Plugin, transformWithEsbuild } from "vite";

const build = resolve("../../build");
const bundle = join(build, "web");
const read = (...path: string[]) => readFileSync(join(...path), "utf8");

/** The licences of everything that is compiled into the bundle. web.mk names the sources' folder. */
function licences(): string {
  const sources = process.env.EARTHSHINE_SOURCES ?? "";
  const packages: Record<string, { dev?: boolean }> = JSON.parse(read("package-lock.json")).packages;
  const folders = [
    ["Earthshine", "../.."],
    ["ERFA", join(sources, "erfa")],
    ["libcsv", join(sources, "libcsv")],
    ["utf8proc", join(sources, "utf8proc")],
    ["cJSON", join(sources, "cjson")],
  ];
  for (const [folder, { dev }] of Object.entries(packages))
    if (folder && !dev) folders.push([folder.replace("node_modules/", ""), folder]);
  return folders
    .map(([name, folder = ""]) => {
      const file = readdirSync(folder).find((entry) => /^(licen[cs]e|copying\.lesser)/i.test(entry));
      const text = file ? read(folder, file) : `${JSON.parse(read(folder, "package.json")).license} licence`;
      return `${name}\n\n${text.trim()}\n`;
    })
    .join(`\n${"-".repeat(80)}\n\n`);
}

/** So that it installs as an app. */
const APP = {
  name: "Earthshine",
  description: "A planetarium that you photograph",
  start_url: "./",
  display: "standalone",
  background_color: "#000000",
  theme_color: "#000000",
  icons: ["any", "maskable"].map((purpose) => ({
    src: "icon.png",
    sizes: "512x512",
    type: "image/png",
    purpose,
  })),
};

/** Adds what a static site needs besides the page: the library's route, thumbnails and the service worker. */
const staticSite: Plugin = {
  name: "static-site",
  async writeBundle(_, written) {
    const links =
      '<link rel="manifest" href="./manifest.json"><link rel="apple-touch-icon" href="./icon.png">';
    const page = read(bundle, "index.html").replace("</head>", `${links}</head>`);
    writeFileSync(join(bundle, "index.html"), page);
    mkdirSync(join(bundle, "presets"));
    writeFileSync(join(bundle, "presets/index.html"), page.replaceAll('="./', '="../'));
    writeFileSync(join(bundle, "licences.txt"), licences());
    // `earthshine serve` answers this itself, with the services that it passes on.
    writeFileSync(join(bundle, "services.json"), "{}\n");
    const thumbnails = readdirSync(join(build, "thumbnails")).filter((name) => name.endsWith(".jpg"));
    for (const name of thumbnails)
      copyFileSync(join(build, "thumbnails", name), join(bundle, "presets", name));

    copyFileSync(join(build, "thumbnails/icon.png"), join(bundle, "icon.png"));
    writeFileSync(join(bundle, "manifest.json"), JSON.stringify(APP));

    const files = [
      "./",
      "presets/",
      "licences.txt",
      "earthshine-view.js",
      "manifest.json",
      "icon.png",
      ...thumbnails.map((name) => `presets/${name}`),
    ];
    files.push(...Object.keys(written).filter((name) => name.startsWith("assets/")));
    const edition = createHash("sha256").update(files.join()).digest("hex").slice(0, 12);
    const worker = await transformWithEsbuild(read("src/service-worker.ts"), "service-worker.ts", {
      format: "iife",
      define: { BUNDLE_FILES: JSON.stringify(files), BUNDLE_EDITION: JSON.stringify(edition) },
    });
    writeFileSync(join(bundle, "service-worker.js"), worker.code);
  },
};

export default defineConfig({
  base: "./",
  logLevel: "warn",
  plugins: [staticSite],
  resolve: { alias: { "@wasm": join(build, "wasm") } },
  worker: { format: "es" },
  build: {
    target: "es2022",
    outDir: bundle,
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    rollupOptions: {
      input: { index: "index.html", "earthshine-view": "src/embed.ts" },
      output: {
        entryFileNames: ({ name }) => (name === "index" ? "assets/[name]-[hash].js" : "[name].js"),
      },
    },
  },
});
