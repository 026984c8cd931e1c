import { Cell } from "../app/cell";

/** Where panels show: the dock on a desktop, the sheet on a phone. Whichever is mounted fills this in. */
export const workspace = {
  /** The ids of the panels that can be seen. */
  showing: new Cell<string[]>([]),
  open(_id: string): void {},
  close(_id: string): void {},
};

export function togglePanel(id: string): void {
  if (workspace.showing.value.includes(id)) workspace.close(id);
  else workspace.open(id);
}

/** The dialog that is open, other than the library, which has a route of its own. */
export const dialog = new Cell<"catalogue" | "help" | "site" | undefined>(undefined);
