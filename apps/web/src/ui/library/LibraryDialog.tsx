import { Undo2 } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { type LibraryTab, libraryTab } from "../../app/address";
import { useCell, useSignal } from "../../app/cell";
import { saveJson } from "../../app/files";
import { library } from "../../app/library";
import { messageOf } from "../../engine/engine";
import { Button, Segments } from "../controls";
import { Dialog } from "../Dialog";
import { PresetCard } from "./Card";
import { Current } from "./Current";
import { includedPictures, libraryJson, type Report } from "./pictures";
import { Saved } from "./Saved";

const TABS = [
  ["included", "Included"],
  ["saved", "Saved"],
  ["current", "Current view"],
] as const;

const TROUBLES = {
  full: "This browser's storage is full, so your latest changes last only while this page is open.",
  blocked: "This browser blocks storage, so your pictures last only while this page is open.",
  unreadable:
    "The stored library is damaged or comes from a later version. It has been left as it is, so new pictures last only while this page is open.",
};

function Included() {
  const presets = useMemo(includedPictures, []);
  return (
    <div class="dialog-body">
      <ul class="cards" aria-label="Included pictures">
        {presets.map((preset) => (
          <li key={preset.id}>
            <PresetCard preset={preset} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function StorageTrouble() {
  const trouble = useCell(library.trouble);
  if (!trouble) return null;
  return (
    <div class="banner toolbar" role="alert">
      <p class="problem">{TROUBLES[trouble]}</p>
      <Button onClick={() => saveJson("earthshine pictures", libraryJson(library.pictures.value))}>
        Export them
      </Button>
      {trouble === "unreadable" && (
        <Button onClick={() => saveJson("earthshine storage", library.storedText)}>
          Download what is stored
        </Button>
      )}
    </div>
  );
}

function undo(): string {
  library.undo();
  return "Undone.";
}

export function LibraryDialog({ tab }: { tab: LibraryTab }) {
  const [outcome, setOutcome] = useState({ text: "", problem: false });
  useSignal(library.pictures);
  const report: Report = async (work) => {
    try {
      setOutcome({ text: (await work()) ?? "", problem: false });
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError"))
        setOutcome({ text: messageOf(error), problem: true });
    }
  };
  const tabs = (
    <Segments<LibraryTab>
      label="Pictures"
      options={TABS}
      value={tab}
      onChange={(next) => libraryTab.set(next)}
    />
  );
  return (
    <Dialog title="Library" heading={tabs} onClose={() => libraryTab.set(undefined)}>
      <StorageTrouble />
      {tab === "included" && <Included />}
      {tab === "saved" && <Saved report={report} />}
      {tab === "current" && <Current report={report} />}
      <footer>
        <p class={outcome.problem ? "problem" : "note"} role="status">
          {outcome.text || "Saved pictures stay in this browser until you export or share them."}
        </p>
        {library.lastEdit && (
          <Button icon={Undo2} onClick={() => report(undo)}>
            Undo {library.lastEdit}
          </Button>
        )}
      </footer>
    </Dialog>
  );
}
