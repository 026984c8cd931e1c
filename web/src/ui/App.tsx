import { CircleHelp, Link, Pause, Play } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { libraryTab, shareableLink } from "../app/address";
import { useCell } from "../app/cell";
import { interfaceHidden, togglePause } from "../app/commands";
import { session, useSession } from "../app/current";
import { copyText } from "../app/files";
import { complain, tell } from "../app/notices";
import { onPhone, preference } from "../app/preferences";
import { IconButton } from "./controls";
import { clockText, length, rateText } from "./format";
import { HelpDialog } from "./HelpDialog";
import { LibraryDialog } from "./library/LibraryDialog";
import { NameBox } from "./NameBox";
import { Notices } from "./Notices";
import { panels } from "./panel";
import { Sheet } from "./Sheet";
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

function Whereabouts() {
  const { status } = useSession();
  const { subject, utc, clock_rate: rate } = status;
  const { arm, altitude_m, ground_m } = status.on_the_way ?? status;
  return (
    <div class="whereabouts">
      <strong>{subject.name}</strong>
      <span>
        {length(altitude_m - (ground_m ?? 0))} {arm === "ground" ? "up" : "away"}
      </span>
      <time>{clockText(utc).slice(0, -3)} UTC</time>
      {rate !== 0 && rate !== 1 && <span>{rateText(rate)}</span>}
      <IconButton
        icon={rate ? Pause : Play}
        label={rate ? "Pause" : "Play"}
        action="pause"
        onClick={togglePause}
      />
    </div>
  );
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
      <div class={hidden ? "chrome hidden" : "chrome"}>
        <div class="bar">
          <h1>Earthshine</h1>
          <NameBox />
          {!phone && <PanelToggles />}
          <IconButton icon={Link} label="Copy a link to this view" onClick={shareView} />
          <IconButton icon={CircleHelp} label="Controls and credits" onClick={() => dialog.set("help")} />
        </div>
        <div class="foot">
          <Hint />
          <Whereabouts />
        </div>
        {phone ? <Sheet /> : <Dock />}
      </div>
      <Notices />
      {tab && <LibraryDialog tab={tab} />}
      {open === "help" && <HelpDialog onClose={close} />}
    </>
  );
}
