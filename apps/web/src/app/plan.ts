// What the planner's lists share: the place that they are for, and the way to open their pictures.
import type { Picture } from "@engine/commands";
import { useCell } from "./cell";
import { session, useReading } from "./current";
import { groundEdition } from "./landscape";

export const EARTH = "g:milky-way/s:SOL/b:3";

const MODE = "processing.mode";
const EXPOSURE = [MODE, "lens.fstop", "lens.shutter", "lens.iso"];
const FRAMING = ["lens.focal", "lens.zoom"];

/** A text that changes whenever the site, its zone, ground, horizon or its sky does. Undefined off the Earth's ground. */
export function usePlace(): string | undefined {
  const { horizon } = useCell(session.attachments);
  const ground = useCell(groundEdition);
  const site = useReading(({ status, values }) => {
    const { arm, subject, latitude_deg, longitude_deg, zone } = status;
    if (arm !== "ground" || subject.address !== EARTH) return undefined;
    return [latitude_deg.toFixed(2), longitude_deg.toFixed(2), zone, values.bortle, values.skyglow].join();
  });
  return site && [site, ground, horizon?.name, horizon?.lastModified].join();
}

/** Opens a picture of the planner's with the camera that the user has set. What came with the last picture is
 * left behind. The lens is the planner's unless `lens` says otherwise, since most of its subjects need theirs. */
export function openPlanned(picture: Pick<Picture, "link">, lens?: "with my lens"): Promise<void> {
  const isAnyChosen = (keys: string[]) => keys.some((key) => session.chosen.has(key));
  const kept = new Set([...session.chosen].filter((key) => /^(lens|processing)\./.test(key)));
  // A Manual exposure is all of its parts, whichever of them was touched.
  if (session.values[MODE] === "manual" && isAnyChosen(EXPOSURE)) for (const key of EXPOSURE) kept.add(key);
  for (const key of FRAMING) lens && isAnyChosen(FRAMING) ? kept.add(key) : kept.delete(key);
  return session.open(picture, [...kept]);
}
