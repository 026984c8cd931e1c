import type { Spot } from "@engine/commands";
import { Download, X } from "lucide-preact";
import { Cell, useCell } from "../../app/cell";
import { useAnswer, useSession } from "../../app/current";
import { fileStem, saveFile } from "../../app/files";
import { groundEdition } from "../../app/landscape";
import { openPlanned } from "../../app/plan";
import { attempt } from "../../app/session";
import { Button, Entry, Row, Section, Segments, Switch } from "../controls";
import { clockText, length, place as placeText } from "../format";

const BODIES = [
  ["Moon", "Moon"],
  ["Sun", "Sun"],
] as const;
const MAPS = [
  ["gpx", "GPX", "application/gpx+xml"],
  ["geojson", "GeoJSON", "application/geo+json"],
] as const;
/** The keys of the question that are typed, each with its label and what leaving it empty means. */
const TYPED = [
  ["landmark", "Landmark", "Eiffel Tower, or lat, lon"],
  ["landmark.height", "Its height", "As on record"],
  ["date", "Dates", "The next 30 days"],
  ["away", "Distance", "Any"],
  ["near", "Stand near", "Anywhere"],
] as const;
type Typed = Partial<Record<(typeof TYPED)[number][0], string>>;

interface Form {
  typed: Typed;
  object: "Moon" | "Sun";
  centred: boolean;
  /** Where the search begins if no dates are typed: the picture's time when the landmark was named. */
  time?: string;
}
const form = new Cell<Form>({ typed: {}, object: "Moon", centred: false });
const change = (part: Partial<Form>) => form.set({ ...form.value, ...part });

function SpotRow({ spot, onOpen }: { spot: Spot; onOpen(): void }) {
  const where = `${length(1000 * spot.distance_km)} away at ${placeText(spot.lat_deg, spot.lon_deg, 4)}`;
  return (
    <li>
      <button type="button" onClick={onOpen}>
        <span>
          {clockText(spot.local)}, {spot.type}
        </span>
        <span class="note detail">
          {[where, `${spot.focal_mm} mm`, spot.summary].filter(Boolean).join(" · ")}
        </span>
      </button>
    </li>
  );
}

function about(spots: Spot[] | undefined): string {
  if (!spots) return "Name a peak or a building, or give its place and its height.";
  if (!spots[0]) return "There is no such spot on these dates.";
  const coarse = " The built-in heights are coarse: load the real landscape before you set out.";
  return `Times are in ${spots[0].zone}.${spots[0].real_heights ? "" : coarse}`;
}

/** When and from where the Sun or the Moon sits on a landmark. The list stays put while its links are opened. */
export function Stand() {
  const session = useSession();
  const { typed, object, centred, time } = useCell(form);
  const enter = (key: keyof Typed, text: string) =>
    change({ typed: { ...typed, [key]: text.trim() }, time: key === "landmark" ? session.status.utc : time });
  const given = Object.fromEntries(Object.entries(typed).filter(([, text]) => text));
  const question = { ...given, object, centred, time };
  const { value, problem, waiting } = useAnswer(typed.landmark ? "plan_stand" : undefined, { question }, [
    useCell(groundEdition),
  ]);
  const spots = waiting ? undefined : value;
  const save = async (map: string, type: string) => {
    const { text } = await session.engine.ask("plan_stand_map", { question: { ...question, map } });
    saveFile(`${fileStem(`${object} on ${spots?.[0]?.landmark}`)}.${map}`, new Blob([text], { type }));
  };
  return (
    <Section title="Where do I stand?">
      {TYPED.map(([key, label, placeholder]) => (
        <Row key={key} label={label}>
          <Entry
            label={label}
            placeholder={placeholder}
            value={typed[key] ?? ""}
            onCommit={(text) => enter(key, text)}
          />
        </Row>
      ))}
      <Segments
        label="What sits on it"
        options={BODIES}
        value={object}
        onChange={(object) => change({ object })}
      />
      <Switch label="Centred on its top" checked={centred} onChange={(centred) => change({ centred })} />
      <p class={problem ? "problem" : "note"} role="status">
        {problem ?? (waiting ? "Searching…" : about(spots))}
      </p>
      {session.values["landmark.latitude"] !== "none" && (
        <Button icon={X} onClick={() => attempt(session.set({ landmark: "none" }))}>
          Take the marker away
        </Button>
      )}
      {spots?.[0] && (
        <div class="buttons">
          {MAPS.map(([map, name, type]) => (
            <Button key={map} icon={Download} onClick={() => attempt(save(map, type))}>
              {name}
            </Button>
          ))}
        </div>
      )}
      <ul class="plan-list" aria-label="Spots">
        {spots?.map((spot) => (
          <SpotRow key={spot.utc} spot={spot} onOpen={() => attempt(openPlanned(spot))} />
        ))}
      </ul>
    </Section>
  );
}
