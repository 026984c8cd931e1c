import type { Picture } from "@engine/commands";
import { Link, Pencil, RefreshCw, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useCell } from "../../app/cell";
import { readBlob, saveJson } from "../../app/files";
import { library } from "../../app/library";
import { Button, FileButton, Fold, IconButton } from "../controls";
import { Card, Thumbnail } from "./Card";
import {
  copyLink,
  currentPicture,
  includedPictures,
  libraryJson,
  type Report,
  readPictures,
  relabelled,
} from "./pictures";

/** Well past the engine's own limit, so that it refuses a huge file of which little has been read. */
const MOST_BYTES_READ = 3_000_000;

/** Only Enter or its button renames. */
function Rename({
  label,
  onName,
  onCancel,
}: {
  label: string;
  onName(name: string): void;
  onCancel(): void;
}) {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.select();
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    onName(box.current?.value ?? label);
  };
  const leave = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    onCancel();
  };
  return (
    <form class="row" onSubmit={submit}>
      <input ref={box} type="text" aria-label="New name" defaultValue={label} onKeyDown={leave} />
      <button type="submit" class="button fixed">
        Rename
      </button>
    </form>
  );
}

function SavedCard({ saved, report }: { saved: Picture; report: Report }) {
  const [renaming, setRenaming] = useState(false);
  const { label } = saved;
  const rename = async (name: string) => {
    library.replace(saved, await relabelled(saved.picture, name), "rename");
    setRenaming(false);
    return undefined;
  };
  const replace = async () => {
    library.replace(saved, await relabelled(currentPicture(), label), "replace");
    return `“${label}” is now the current view.`;
  };
  const remove = () => {
    library.remove(saved);
    return `Deleted “${label}”.`;
  };
  // The second click of two would land on the next picture's button.
  const removeOnce = ({ detail }: MouseEvent) => detail > 1 || report(remove);
  return (
    <li>
      <Card link={saved.link} label={label}>
        <Thumbnail link={saved.link} />
      </Card>
      <div class="card-tools">
        <IconButton
          icon={Pencil}
          label={`Rename ${label}`}
          aria-pressed={renaming}
          onClick={() => setRenaming(!renaming)}
        />
        <IconButton
          icon={RefreshCw}
          label={`Replace ${label} with the current view`}
          onClick={() => report(replace)}
        />
        <IconButton
          icon={Link}
          label={`Copy a link to ${label}`}
          onClick={() => report(() => copyLink(saved))}
        />
        <IconButton icon={Trash2} label={`Delete ${label}`} onClick={removeOnce} />
      </div>
      {renaming && (
        <Rename
          label={label}
          onName={(name) => report(() => rename(name))}
          onCancel={() => setRenaming(false)}
        />
      )}
    </li>
  );
}

async function importText(text: string): Promise<string> {
  const pictures = await readPictures(text);
  const added = library.add(pictures, "import");
  const known = pictures.length - added;
  return `Imported ${added} ${added === 1 ? "picture" : "pictures"}${known ? `; ${known} already here` : ""}.`;
}

export function Saved({ report }: { report: Report }) {
  const pictures = useCell(library.pictures);
  const [pasted, setPasted] = useState("");
  const importFile = (file: File) =>
    report(async () => importText(await readBlob(file.slice(0, MOST_BYTES_READ), "readAsText")));
  const exportAll = () => saveJson("earthshine library", libraryJson([...includedPictures(), ...pictures]));
  return (
    <div class="dialog-body">
      <div class="section">
        <div class="toolbar">
          <FileButton accept=".json,application/json" onFile={importFile}>
            Import a file
          </FileButton>
          <Button
            disabled={!pictures.length}
            onClick={() => saveJson("earthshine pictures", libraryJson(pictures))}
          >
            Export saved
          </Button>
          <Button onClick={exportAll}>Export with included</Button>
        </div>
        <Fold title="Paste JSON">
          <textarea
            aria-label="JSON"
            spellcheck={false}
            value={pasted}
            onInput={(event) => setPasted(event.currentTarget.value)}
          />
          <div class="toolbar">
            <Button primary disabled={!pasted} onClick={() => report(() => importText(pasted))}>
              Import
            </Button>
          </div>
        </Fold>
      </div>
      {pictures.length === 0 && (
        <p class="empty">Nothing is saved yet. Find a view that you like, and save it under Current view.</p>
      )}
      <ul class="cards" aria-label="Saved pictures">
        {pictures.map((saved) => (
          <SavedCard key={saved.id} saved={saved} report={report} />
        ))}
      </ul>
    </div>
  );
}
