import type { Match } from "@engine/commands";
import { CircleHelp, Link } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { libraryTab, shareableLink } from "../app/address";
import { useCell } from "../app/cell";
import { interfaceHidden } from "../app/commands";
import { session } from "../app/current";
import { copyText } from "../app/files";
import { complain, tell } from "../app/notices";
import { onPhone, preference } from "../app/preferences";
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
  if (useCell(hintTaken)) return null;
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
  await session.goTo(choice);
  session.viewport.canvas.focus();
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
          <Finder id="name-box" label="Fly to" placeholder="Fly to…" among="everything" onChoose={goTo} />
          {!phone && <PanelToggles />}
          <IconButton icon={Link} label="Copy a link to this view" onClick={shareView} />
          <IconButton icon={CircleHelp} label="Controls and credits" onClick={() => dialog.set("help")} />
        </div>
        <div class="foot">
          <Hint />
          <LandscapeOffer />
          <Credit />
          <Whereabouts />
          <Drop />
        </div>
        {phone ? <Sheet /> : <Dock />}
      </div>
      <Notices />
      {tab && <LibraryDialog tab={tab} />}
      {open === "catalogue" && <CatalogueDialog onClose={close} />}
      {open === "help" && <HelpDialog onClose={close} />}
    </>
  );
}
