// The photograph that is being made for download. It goes on whatever the page shows meanwhile.
import type { Picture } from "@engine/commands";
import { EngineWorker } from "../worker/client";
import { Cell } from "./cell";
import { session } from "./current";
import { fileStem, saveFile } from "./files";

export const photographer = new Cell<EngineWorker | undefined>(undefined);

/** Rejects with an AbortError if its worker is closed. */
export async function downloadPhotograph(
  { link, label }: Picture,
  size: string,
  format: string,
): Promise<void> {
  const worker = new EngineWorker();
  const metadata = Boolean(session.values.metadata);
  const jpegQuality = format === "jpg" ? 0.95 : undefined;
  photographer.set(worker);
  try {
    const attachments = session.attachments.value;
    const file = await worker.run("photograph", {
      link,
      size,
      quality: "high",
      jpegQuality,
      metadata,
      attachments,
    });
    // A picture's usual name tells its subject and date.
    saveFile(`${metadata ? fileStem(label) : "photograph"}.${format}`, file);
  } finally {
    worker.close();
    photographer.set(undefined);
  }
}
