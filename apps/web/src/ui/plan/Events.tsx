import type { SkyEvent } from "@engine/commands";
import { Cell, useCell } from "../../app/cell";
import { useAnswer, useSession } from "../../app/current";
import { openPlanned } from "../../app/plan";
import { attempt } from "../../app/session";
import { Entry, Row, Section, Select } from "../controls";
import { clockText, place as placeText } from "../format";
import { Contacts } from "./Contacts";

const YEAR_DAYS = 365;
const DAY_MS = 86_400_000;
const LISTS = {
  All: { question: { days: YEAR_DAYS }, about: "What can be seen from here in a year." },
  Eclipses: {
    question: { kind: "eclipse, transit", days: 10 * YEAR_DAYS },
    about: "Eclipses and transits here in ten years.",
  },
  World: {
    question: { kind: "solar eclipse", days: 5 * YEAR_DAYS },
    about: "Five years of solar eclipses, each from where it is greatest.",
  },
  Jupiter: {
    question: { kind: "satellite event, red spot", days: 7 },
    about: "A week of Jupiter's moons and their shadows, and the Red Spot.",
  },
  Passes: {
    question: { kind: "satellite pass, satellite transit", days: 5 },
    about: "Five days of satellites that can be seen, and of those that cross the Sun or the Moon.",
  },
  Calendar: {
    question: { kind: "season, moon phase, apsis, meteor shower", days: YEAR_DAYS },
    about: "A year of equinoxes, solstices and meteor showers, and the Moon's phases, perigees and apogees.",
  },
  Aligned: {
    question: { days: YEAR_DAYS },
    about: "When the Sun or the Moon stands in the middle of the picture that you had framed.",
  },
};
type List = keyof typeof LISTS;
const CHOICES = (Object.keys(LISTS) as List[]).map((list) => [list, list] as const);

function EventRow({ event, onOpen }: { event: SkyEvent; onOpen(): void }) {
  const where = event.place_is_greatest && placeText(event.lat_deg, event.lon_deg, 0);
  const time = clockText(event.best_local).slice(0, -":00".length);
  return (
    <li>
      <button type="button" onClick={onOpen}>
        <span>{event.title}</span>
        <span class="note detail">{[time, event.summary, where].filter(Boolean).join(" · ")}</span>
      </button>
    </li>
  );
}

interface Start {
  /** A date, on the site's clock. */
  from: string;
  /** The picture's time when that was set. */
  setAt: number;
}

const chosenList = new Cell<List | undefined>(undefined);
const starts = new Cell<Partial<Record<List, Start>>>({});
/** The middle of the picture when "Aligned" was chosen. */
let mark = {};

/** A list starts on the picture's date, and stays put until the picture leaves the time that it covers. */
function useStart(list: List): string {
  const { utc, local_time } = useSession().status;
  const [now, start] = [Date.parse(utc), useCell(starts)[list]];
  const days = (now - Date.parse(start?.from ?? "")) / DAY_MS;
  const isCovered = days > -1 && days < LISTS[list].question.days + 1;
  if (start && (isCovered || Math.abs(now - start.setAt) < DAY_MS)) return start.from;
  const [from = ""] = (local_time ?? utc).split("T");
  starts.value[list] = { from, setAt: now };
  return from;
}

/** With no `place` there is only the world's list. */
export function Events({ place, onOpen }: { place?: string; onOpen(): void }) {
  const session = useSession();
  const chosen = useCell(chosenList);
  const list = place ? (chosen ?? "All") : "World";
  const anywhere = list === "World";
  const from = useStart(list);
  const question = { ...LISTS[list].question, ...(list === "Aligned" && mark), from };
  const { value, problem, waiting } = useAnswer("plan_events", { question, anywhere }, [anywhere || place]);
  // The engine's order is that of the peaks, and a row shows when to look.
  const events = value?.toSorted((a, b) => Date.parse(a.best) - Date.parse(b.best));
  const choose = (next: List) => {
    const azimuth = (Number(session.values["framing.surface.heading"]) + 360) % 360;
    mark = { azimuth, altitude: session.status.pitch_deg };
    chosenList.set(next);
  };
  const startOn = async (date: string) => {
    const night = await session.engine.ask("plan_night", { question: { date, site: "0,0" } });
    starts.set({ ...starts.value, [list]: { from: night.date, setAt: Date.parse(session.status.utc) } });
  };
  const open = async (event: SkyEvent) => {
    chosenList.set(list);
    onOpen();
    if (anywhere) await session.set({ zone: "" });
    await openPlanned(event, "with my lens");
  };
  return (
    <>
      <Contacts />
      <Section title="Events">
        {place && (
          <Row label="List">
            <Select
              label="Which events"
              options={CHOICES}
              value={list}
              onChange={(next) => choose(next as List)}
            />
          </Row>
        )}
        <Row label="From">
          <Entry label="The date on which the list starts" value={from} onCommit={startOn} />
        </Row>
        <p class={problem ? "problem" : "note"} role="status">
          {problem ??
            (waiting ? "Searching…" : LISTS[list].about + (events?.length ? "" : " There is none."))}
        </p>
        <ul class="plan-list" aria-label="Events">
          {!waiting &&
            events?.map((event) => (
              <EventRow key={event.link} event={event} onOpen={() => attempt(open(event))} />
            ))}
        </ul>
      </Section>
    </>
  );
}
