import { X } from "lucide-preact";
import { useCell } from "../app/cell";
import { session } from "../app/current";
import { attempt } from "../app/session";
import type { Slot } from "../engine/attachments";
import { FileButton, IconButton, Row } from "./controls";

/** Chooses or removes one of the user's own files. */
export function Attachment({ slot, label, accept }: { slot: Slot; label: string; accept: string }) {
  const file = useCell(session.attachments)[slot];
  return (
    <Row label={label}>
      <FileButton accept={accept} onFile={(chosen) => attempt(session.attach(slot, chosen))}>
        <span>{file?.name ?? (accept.includes(",") ? "Choose a file" : `Choose a ${accept} file`)}</span>
      </FileButton>
      {file && (
        <IconButton icon={X} label={`Remove ${file.name}`} onClick={() => attempt(session.attach(slot))} />
      )}
    </Row>
  );
}
