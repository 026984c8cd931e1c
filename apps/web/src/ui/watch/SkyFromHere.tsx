import type { Match } from "@engine/commands";
import { Compass, LocateFixed, MapPin, MoonStar, Telescope } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useCell } from "../../app/cell";
import { session, useReading } from "../../app/current";
import { pointing, startPointing, stopPointing } from "../../app/pointing";
import { hasFinger } from "../../app/preferences";
import { attempt } from "../../app/session";
import { locate, ownSite, watchFrom } from "../../app/watching";
import { messageOf } from "../../engine/engine";
import { Button, IconButton } from "../controls";
import { Dialog } from "../Dialog";
import { Finder } from "../Finder";
import { dialog, workspace } from "../workspace";

export function SiteDialog({ onClose }: { onClose(): void }) {
  const [news, setNews] = useState<{ text: string; problem?: boolean }>();
  const open = useRef(true);
  const watch = async (site: string) => {
    await watchFrom(site);
    onClose();
    session.viewport.canvas.focus();
  };
  const useLocation = () => {
    setNews({ text: "Finding your location…" });
    locate()
      .then((site) => (open.current ? watch(site) : undefined))
      .catch((error) => setNews({ text: messageOf(error), problem: true }));
  };
  useEffect(() => {
    if (!ownSite.value) useLocation();
    return () => {
      open.current = false;
    };
  }, []);
  const choose = (choice: Match | string) =>
    watch(typeof choice === "string" ? choice : (choice.site ?? choice.name));
  return (
    <Dialog title="Where are you?" onClose={onClose}>
      <div class="section where">
        <Finder
          label="Town"
          placeholder="A town, or latitude and longitude"
          among="cities"
          onChoose={choose}
        />
        <Button icon={LocateFixed} onClick={useLocation}>
          Use my location
        </Button>
        <p class={news?.problem ? "problem" : "note"} role="status">
          {news?.text}
        </p>
        <p class="note">Your location is rounded to about a kilometre, and is kept in this browser.</p>
      </div>
    </Dialog>
  );
}

/** The way to the user's own sky. On the Earth's ground it makes room for what is worth seeing there. */
export function SkyFromHere() {
  const watching = useReading(({ status }) => status.arm === "ground" && status.subject.name === "Earth");
  const site = useCell(ownSite);
  const [phone, pointed] = [useCell(hasFinger), useCell(pointing)];
  const go = () => (site ? attempt(watchFrom(site)) : dialog.set("site"));
  if (!watching)
    return (
      <Button icon={Telescope} onClick={go}>
        Sky from here
      </Button>
    );
  return (
    <>
      <Button icon={MoonStar} onClick={() => workspace.open("plan")}>
        Tonight
      </Button>
      {phone && (
        <Button
          icon={Compass}
          aria-pressed={pointed}
          onClick={() => attempt(pointed ? stopPointing() : startPointing())}
        >
          Point at the sky
        </Button>
      )}
      <IconButton icon={MapPin} label="Sky from here, or another town" onClick={() => dialog.set("site")} />
    </>
  );
}
