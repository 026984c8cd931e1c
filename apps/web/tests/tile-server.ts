// A stand-in for the services of heights, on loopback, for EARTHSHINE_MIRROR.
import { PNG } from "pngjs";
import { listen } from "./harness";

export type Ground = (latitudeDeg: number, longitudeDeg: number) => number;

/** Terrarium, with each height at its pixel's centre. */
function tileOf(ground: Ground, side: number, z: number, x: number, y: number): Buffer {
  const tile = new PNG({ width: side, height: side });
  for (let row = 0; row < side; row++) {
    const latitude = Math.atan(Math.sinh(Math.PI * (1 - (2 * (y + (row + 0.5) / side)) / 2 ** z)));
    for (let column = 0; column < side; column++) {
      const metres = ground((latitude * 180) / Math.PI, (360 * (x + (column + 0.5) / side)) / 2 ** z - 180);
      tile.data.writeUInt32BE(256 * Math.round(256 * (metres + 32768)) + 255, 4 * (row * side + column));
    }
  }
  return PNG.sync.write(tile, { filterType: 2, deflateLevel: 1 });
}

/**
 * Tiles finer than `finestLevel` are 404, as are all other services' answers. Ground that is `repeating` is the
 * same in every tile of a level.
 */
export async function serveTiles(ground: Ground, finestLevel: number, { repeating = false } = {}) {
  const made = new Map<string, Buffer>();
  const state = { asked: [] as string[], garbled: false };
  const server = await listen(({ url = "", headers }, response) => {
    state.asked.push(`${url} ${headers.referer ?? ""}${headers.cookie ?? ""}`.trim());
    const [, service, ...key] = url.split("/");
    const [z = 0, x = 0, y = 0] = key.map(Number);
    const side = { mapterhorn: 512, aws: 256 }[service ?? ""];
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (state.garbled) response.end("<html>Sign in to this network</html>");
    else if (side && z <= finestLevel) {
      const name = repeating ? `${side}/${z}` : url;
      if (!made.has(name)) made.set(name, tileOf(ground, side, z, x, y));
      response.end(made.get(name));
    } else response.writeHead(404).end();
  });
  return Object.assign(state, server);
}
