import { Signal } from "../engine/signal";
import { EngineWorker } from "../worker/client";
import { readBlob } from "./files";
import { library } from "./library";
import { Stored } from "./storage";

const MOST_STORED = 60;

const stored = new Stored<[link: string, dataUrl: string][]>("thumbnails");
const found = stored.read();
const made = new Map(Array.isArray(found) ? found.filter(Array.isArray) : []);
const wanted = new Set<string>();
let working = false;

library.makeRoom = () => stored.remove();

export const thumbnailMade = new Signal();
export const thumbnailOf = (link: string): string | undefined => made.get(link);

async function work(): Promise<void> {
  working = true;
  const worker = new EngineWorker();
  for (const link of wanted) {
    const order = { link, size: "384x216", quality: "medium", jpegQuality: 0.8 } as const;
    // A picture with no thumbnail still opens, and says then what is wrong.
    const jpeg = await worker.run("photograph", order).catch(() => undefined);
    if (jpeg) made.set(link, await readBlob(jpeg, "readAsDataURL"));
    wanted.delete(link);
    stored.write([...made].slice(-MOST_STORED));
    thumbnailMade.emit();
  }
  worker.close();
  working = false;
}

/** Has the renderer make it, in its turn. Returns the function that withdraws the wish. */
export function wantThumbnail(link: string): () => void {
  if (!made.has(link)) wanted.add(link);
  if (wanted.size && !working) void work();
  return () => void wanted.delete(link);
}
