import type { SkyEvent } from "@engine/commands";
import { useMemo, useState } from "preact/hooks";
import { useAnswer, useSession } from "../../app/current";
import { attempt } from "../../app/session";
import { Section, Segments } from "../controls";
import { clockText, place as placeText } from "../format";

const YEAR_DAYS = 365;
const LISTS = {
  All: { question: { days: YEAR_DAYS }, about: "What can be seen from here in the next year." },
  Eclipses: {
    question: { kind: "eclipse, transit", days: 10 * YEAR_DAYS },
    about: "Eclipses and transits here in the next ten years.",
  },
  World: {
    question: { kind: "solar eclipse", days: 5 * YEAR_DAYS },
    about: "Five years of solar eclipses, each from where it is greatest.",
  },
  Jupiter: {
    question: { kind: "satellite event, red spot", days: 7 },
    about: "A week of Jupiter's moons and their shadows, and the Red Spot.",
  },
  Calendar: {
    question: { kind: "season, moon phase, apsis", days: YEAR_DAYS },
    about: "A year of equinoxes and solstices, and the Moon's phases, perigees and apogees.",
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

/** With no `place` there is only the world's list. A list starts at the picture's time, and stays put while
 * its links are opened. */
export function Events({ place, onOpen }: { place?: string; onOpen(): void }) {
  const session = useSession();
  const [chosen, setChosen] = useState<List>();
  const list = place ? (chosen ?? "All") : "World";
  const anywhere = list === "World";
  const values = useMemo(() => {
    const { utc, pitch_deg } = session.status;
    const azimuth = (Number(session.values["framing.surface.heading"]) + 360) % 360;
    const mark = list === "Aligned" && { azimuth, altitude: pitch_deg };
    return { question: { ...LISTS[list].question, ...mark, time: utc }, anywhere };
  }, [list, anywhere || place]);
  const { value: events, problem, waiting } = useAnswer("plan_events", values, [anywhere || place]);
  const open = async (event: SkyEvent) => {
    setChosen(list);
    onOpen();
    if (anywhere) await session.set({ zone: "" });
    await session.open(event);
  };
  return (
    <Section title="Events">
      {place && <Segments label="Which events" options={CHOICES} value={list} onChange={setChosen} />}
      <p class={problem ? "problem" : "note"} role="status">
        {problem ?? (waiting ? "Searching…" : LISTS[list].about + (events?.length ? "" : " There is none."))}
      </p>
      <ul class="plan-list" aria-label="Events">
        {!waiting &&
          events?.map((event) => (
            <EventRow key={event.link} event={event} onOpen={() => attempt(open(event))} />
          ))}
      </ul>
    </Section>
  );
}
