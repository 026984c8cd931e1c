// The user's own camera, and photographs that it took.
import type { Values } from "@engine/commands";
import { session } from "./current";
import { complain, dismiss, offer, tell } from "./notices";
import { preference } from "./preferences";

/** By the fields that name them: camera, lens_model, focal and portrait. */
export const myCamera = preference<Values>("equipment", {});

/** The frame is shown in a view that is this much wider. */
const ROOM = 1.5;
const WIDEST_DEG = 130;

export const isFramed = (): boolean => session.values["overlay.frame.width"] !== "off";

export async function lookThrough(): Promise<void> {
  await session.set({ "overlay.frame.width": "off", ...myCamera.value });
}

export async function showFrame(): Promise<void> {
  const lens = await session.engine.ask("lens_of", { fields: myCamera.value });
  const [width = 0, height = 0] = [lens.horizontal_fov_deg, lens.fov_deg].map((side) =>
    Math.min(side ?? 0, 179),
  );
  const { size } = session.viewport;
  const fov = Math.min(ROOM * Math.max(height, (width * size.height) / size.width), WIDEST_DEG);
  const view = fov > (session.status.lens.fov_deg ?? 0) ? { lens_model: "none", fov } : {};
  await session.set({ ...view, "overlay.frame.width": width, "overlay.frame.height": height } as Values);
}

/** Rejects, and remembers nothing, if the engine refuses it. An empty value takes that part off. */
export async function changeMyCamera(change: Values): Promise<void> {
  const merged = { ...myCamera.value, ...("lens_model" in change ? { focal: "" } : {}), ...change };
  const fields = Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== ""));
  await session.engine.ask("lens_of", { fields });
  myCamera.set(fields);
  if (isFramed()) return showFrame();
  const removed = ["camera", "lens_model"].filter((key) => change[key] === "").map((key) => [key, "none"]);
  await session.set({ ...Object.fromEntries(removed), ...fields });
}

/** Shows the sky that a photograph's EXIF describes. The file is read here, and goes nowhere. */
export async function takeAfter(file: File): Promise<void> {
  const tags = await (await import("./photo-tags")).tagsOf(file);
  const show = async (site: string) => {
    const notes = (await session.takeAfter(tags, site))
      .split("\n")
      .filter((note) => note.includes(" has no "));
    if (!notes.length) return tell(`This is the sky of ${file.name}.`, "photograph");
    const lacking = notes.map((note) => note.replace(/^the photograph/, "It").replace(/;.*/, "")).join(". ");
    offer(`This is the sky of ${file.name}. ${lacking}.`, "photograph", {
      label: "OK",
      run: () => dismiss("photograph"),
    });
  };
  const { arm, subject, latitude_deg, longitude_deg } = session.status;
  if (tags.latitude_deg || tags.longitude_deg) return show("");
  if (arm !== "ground" || subject.name !== "Earth")
    throw new Error(`${file.name} has no GPS position. Stand where it was taken, and open it again`);
  offer(`${file.name} has no GPS position.`, "photograph", {
    label: "It was taken here",
    run: () => void show(`${latitude_deg},${longitude_deg}`).catch(complain),
  });
}

export function acceptDroppedPhotographs(): void {
  const hasFile = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    takeAfter(file).catch(complain);
  });
}
