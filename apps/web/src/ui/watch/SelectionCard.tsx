import type { Selection } from "@engine/commands";
import { Crosshair, Info, LocateFixed, Rocket, Sunrise, X } from "lucide-preact";
import { useCell } from "../../app/cell";
import { session, useAnswer, useReading } from "../../app/current";
import { attempt } from "../../app/session";
import { select, turnTo } from "../../app/watching";
import { Button, IconButton } from "../controls";
import { grouped } from "../format";
import { workspace } from "../workspace";

const POINTS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
/** Long enough after its rising for it to clear most skylines. */
const RISEN_MS = 90 * 60_000;

const clock = (iso: string) => iso.slice(11, 16);

function coordinates({ ra_deg, dec_deg }: Selection): string {
  const sixtieths = (value: number, whole: string, part: string) => {
    const parts = Math.floor(value * 60);
    return `${Math.floor(parts / 60)}${whole}${String(parts % 60).padStart(2, "0")}${part}`;
  };
  return `${sixtieths(ra_deg / 15, "h", "m")} ${dec_deg < 0 ? "−" : "+"}${sixtieths(Math.abs(dec_deg), "°", "′")}`;
}

function where({ alt_deg, az_deg, under_horizon }: Selection): string | undefined {
  if (alt_deg === null || az_deg === null) return undefined;
  if (under_horizon) return "Under the horizon";
  return `${Math.max(0, Math.round(alt_deg))}° up in the ${POINTS[Math.round(az_deg / 45) % 8]}`;
}

function when({ timed, rise, set, under_horizon }: Selection, zone: string): string | undefined {
  if (!timed) return undefined;
  if (!rise && !set) return under_horizon ? "Does not rise today" : "Does not set today";
  const times = [
    rise && `${under_horizon ? "Rises" : "Rose"} ${clock(rise)}`,
    set && `${rise ? "sets" : "Sets"} ${clock(set)}`,
  ];
  return `${times.filter(Boolean).join(", ")} ${zone ? "local time" : "UTC"}`;
}

async function showRisen({ address, rise = "", set }: Selection): Promise<void> {
  const after = Math.min(RISEN_MS, set ? (Date.parse(set) - Date.parse(rise)) / 2 : RISEN_MS);
  await session.travel([
    "set",
    { fields: { time: new Date(Date.parse(rise) + after).toISOString(), aim: address } },
  ]);
}

function Card({ selection }: { selection: Selection }) {
  const { name, address, summary, vmag, constellation } = selection;
  const followed = useReading(({ values }) => values["framing.follow"] === values.selection);
  const zone = useReading(({ status }) => status.zone);
  const follow = () => attempt(followed ? session.set({ follow: "none" }) : turnTo(address, "follow"));
  const facts = [
    [vmag !== null && `Magnitude ${grouped(Number(vmag.toFixed(1)))}`, constellation, coordinates(selection)],
    [where(selection), when(selection, zone)],
  ].map((line) => line.filter(Boolean).join(" · "));
  return (
    <section class="selection" aria-label="Selection">
      <header>
        <h2 aria-live="polite">{name}</h2>
        {selection.projected && <span class="badge">Projected</span>}
        <span class="note">{summary}</span>
        <IconButton icon={Info} label={`More about ${name}`} onClick={() => workspace.open("object")} />
        <IconButton icon={X} label="Clear the selection" onClick={() => attempt(select("none"))} />
      </header>
      {facts.map((line, at) => line && <p key={at}>{line}</p>)}
      <div class="buttons">
        {selection.under_horizon && selection.rise ? (
          <Button icon={Sunrise} onClick={() => attempt(showRisen(selection))}>
            Skip to when it is up
          </Button>
        ) : (
          <Button icon={Crosshair} onClick={() => attempt(turnTo(address))}>
            Centre
          </Button>
        )}
        <Button icon={LocateFixed} aria-pressed={followed} onClick={follow}>
          Follow
        </Button>
        {selection.can_visit && (
          <Button icon={Rocket} onClick={() => attempt(session.flyTo(address))}>
            Fly there
          </Button>
        )}
      </div>
    </section>
  );
}

/** What is selected: what it is, how bright, where and when. */
export function SelectionCard() {
  const shown = useCell(session.selecting);
  const address = useReading(({ values }) => values.selection);
  const moment = useReading(({ status }) =>
    [
      status.utc.slice(0, 16),
      status.zone,
      status.arm,
      status.subject.address,
      status.latitude_deg.toFixed(1),
      status.longitude_deg.toFixed(1),
    ].join(),
  );
  const { value, problem } = useAnswer(shown && address ? "selection" : undefined, {}, [address, moment]);
  if (!problem) return value ? <Card selection={value} /> : null;
  return (
    <section class="selection" aria-label="Selection">
      <header>
        <p class="problem">{problem}</p>
        <IconButton icon={X} label="Clear the selection" onClick={() => attempt(select("none"))} />
      </header>
    </section>
  );
}
