import type { Match } from "@engine/commands";
import { CircleHelp, Flashlight, Link } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { libraryTab, shareableLink } from "../app/address";
import { useCell } from "../app/cell";
import { interfaceHidden } from "../app/commands";
import { session, useReading } from "../app/current";
import { copyText } from "../app/files";
import { complain, tell } from "../app/notices";
import { onPhone, preference, redLight } from "../app/preferences";
import { find } from "../app/watching";
import { CatalogueDialog } from "./CatalogueDialog";
import { IconButton } from "./controls";
import { Drop } from "./Drop";
import { Finder } from "./Finder";
import { HelpDialog } from "./HelpDialog";
import { Labels } from "./Labels";
import { Credit, LandscapeOffer } from "./Landscape";
import { LibraryDialog } from "./library/LibraryDialog";
import { Notices } from "./Notices";
import { panels } from "./panel";
import { Sheet } from "./Sheet";
import { Whereabouts } from "./Whereabouts";
import { Pointer } from "./watch/Pointer";
import { SelectionCard } from "./watch/SelectionCard";
import { SiteDialog, SkyFromHere } from "./watch/SkyFromHere";
import { dialog, togglePanel, workspace } from "./workspace";

const hintTaken = preference("hint", false);

function Hint() {
  useEffect(() => {
    const stops = [session.edited, session.travelled].map((signal) =>
      signal.listen(() => hintTaken.set(true)),
    );
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
  const grounded = useReading(({ status }) => status.arm === "ground");
  if (useCell(hintTaken) || grounded) return null;
  return <p class="hint">Drag to orbit. {onPhone.value ? "Pinch" : "Scroll"} to travel.</p>;
}

function PanelToggles() {
  const showing = useCell(workspace.showing);
  return (
    <nav aria-label="Panels">
      {panels.map(({ id, title }) => (
        <button key={id} type="button" aria-pressed={showing.includes(id)} onClick={() => togglePanel(id)}>
          {title}
        </button>
      ))}
    </nav>
  );
}

function Dock() {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const mounted = import("./dock")
      .then(({ mountDock }) => element.current && mountDock(element.current))
      .catch(complain);
    return () => void mounted.then((unmount) => unmount?.());
  }, []);
  return <div ref={element} class="dock" />;
}

async function goTo(choice: Match | string): Promise<void> {
  await find(choice);
  session.viewport.canvas.focus();
}

function Search() {
  const label = useReading(({ status }) => (status.arm === "ground" ? "Find" : "Fly to"));
  return <Finder id="name-box" label={label} placeholder={`${label}…`} among="everything" onChoose={goTo} />;
}

/** Where it is wanted, under the sky, and wherever it is on. The View panel has it always. */
function RedLight() {
  const red = useCell(redLight);
  const grounded = useReading(({ status }) => status.arm === "ground");
  if (!red && !grounded) return null;
  return (
    <IconButton icon={Flashlight} label="Red light" aria-pressed={red} onClick={() => redLight.set(!red)} />
  );
}

async function shareView(): Promise<void> {
  if (await copyText(shareableLink(session.link()))) tell("A link to this view is on the clipboard.");
}

export function App() {
  const phone = useCell(onPhone);
  const hidden = useCell(interfaceHidden);
  const open = useCell(dialog);
  const tab = useCell(libraryTab);
  const looking = useCell(session.looking);
  const close = () => dialog.set(undefined);
  useLayoutEffect(() => {
    document.body.classList.toggle("phone", phone);
    document.body.classList.toggle("looking", looking);
  }, [phone, looking]);
  return (
    <>
      <Labels />
      <div class={hidden ? "chrome hidden" : "chrome"}>
        <div class="bar">
          <h1>Earthshine</h1>
          <Search />
          {!phone && <PanelToggles />}
          <RedLight />
          <IconButton icon={Link} label="Copy a link to this view" onClick={shareView} />
          <IconButton icon={CircleHelp} label="Controls and credits" onClick={() => dialog.set("help")} />
        </div>
        <Pointer />
        <div class="foot">
          <Hint />
          <LandscapeOffer />
          <Credit />
          <div class="own-line">
            <SelectionCard />
          </div>
          <Whereabouts />
          <SkyFromHere />
          <Drop />
        </div>
        {phone ? <Sheet /> : <Dock />}
      </div>
      <Notices />
      {tab && <LibraryDialog tab={tab} />}
      {open === "catalogue" && <CatalogueDialog onClose={close} />}
      {open === "site" && <SiteDialog onClose={close} />}
      {open === "help" && <HelpDialog onClose={close} />}
    </>
  );
}
