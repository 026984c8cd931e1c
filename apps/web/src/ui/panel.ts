import type { LucideIcon } from "lucide-preact";
import type { ComponentType } from "preact";

/** The default export of each file in src/panels, which is all that it takes to add a panel. */
export interface Panel {
  /** Stored in users' layouts: never change it. */
  id: string;
  title: string;
  icon: LucideIcon;
  /** Its place among the others. */
  order: number;
  /** Where it first docks. */
  side: "left" | "right";
  /** Mounted only while the panel shows. */
  Body: ComponentType;
}

export const panels: Panel[] = Object.values(
  import.meta.glob<Panel>("../panels/*.tsx", { eager: true, import: "default" }),
).sort((a, b) => a.order - b.order);
