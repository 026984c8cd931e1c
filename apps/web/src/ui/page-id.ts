import { useState } from "preact/hooks";

let made = 0;

/** Unique in the page. Preact's `useId` starts again in each root, and every docked panel is one. */
export function usePageId(): string {
  return useState(() => `id-${made++}`)[0];
}
