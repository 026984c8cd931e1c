import type { Value } from "@engine/commands";
import { preference } from "./preferences";
import type { Session } from "./session";

const KEPT = [
  "overlay.labels",
  "overlay.minor_bodies",
  "overlay.orbits",
  "overlay.constellations",
  "overlay.compass",
  "overlay.grid",
  "overlay.ring",
  "quality",
  "metadata",
];

const kept = preference<Record<string, Value>>("view", { "overlay.labels": "8" });

/** Layers, quality and the metadata switch are the viewer's, so they come from the last visit and never from a link. */
export async function rememberLayers(session: Session): Promise<void> {
  await session.set({ "overlay.text": false });
  // One at a time, so that a value which a later version no longer takes costs only itself.
  for (const key of KEPT) {
    const value = kept.value[key];
    if (value !== undefined) await session.set({ [key]: value }).catch(() => {});
  }
  session.viewerSet.listen((values) => {
    if (KEPT.some((key) => key in values)) kept.set({ ...kept.value, ...values });
  });
}
