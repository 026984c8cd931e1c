import type { Match } from "@engine/commands";
import { CalendarDays } from "lucide-preact";
import { Cell, useCell } from "../app/cell";
import { useSession } from "../app/current";
import { EARTH, usePlace } from "../app/plan";
import { Entry, Row, Section, Segments } from "../ui/controls";
import { Finder } from "../ui/Finder";
import { place as placeText } from "../ui/format";
import type { Panel } from "../ui/panel";
import { ElementSources } from "../ui/plan/Elements";
import { Events } from "../ui/plan/Events";
import { Place } from "../ui/plan/Place";
import { Stand } from "../ui/plan/Stand";
import { TheNight } from "../ui/plan/TheNight";
import { Tonight } from "../ui/plan/Tonight";

const PARTS = [
  ["tonight", "Tonight"],
  ["night", "Night"],
  ["events", "Events"],
  ["place", "Place"],
  ["stand", "Landmark"],
] as const;
type Part = (typeof PARTS)[number][0];
const needsSite = (part: Part) => part !== "events" && part !== "stand";
const chosenPart = new Cell<Part>("tonight");
const setPart = (part: Part) => chosenPart.set(part);

function Body() {
  const session = useSession();
  const chosen = useCell(chosenPart);
  const { latitude_deg, longitude_deg, zone } = session.status;
  const place = usePlace();
  const site = place && placeText(latitude_deg, longitude_deg, 2);
  const part = !place && needsSite(chosen) ? "events" : chosen;
  const parts = PARTS.filter(([one]) => place || !needsSite(one));
  const stand = (choice: Match | string) =>
    typeof choice === "string" ? session.stand(choice, { at: EARTH }) : session.goTo(choice);
  return (
    <>
      <Section title="Site" aside={site && <span class="note">{site}</span>}>
        <Finder
          label="Site to plan for"
          placeholder="A city, or latitude and longitude"
          among="cities"
          onChoose={stand}
        />
        {place ? (
          <Row label="Time zone">
            <Entry
              label="Time zone"
              placeholder="UTC"
              value={zone}
              onCommit={(text) => session.set({ zone: text.trim() })}
            />
          </Row>
        ) : (
          <p class="note">Choose a place on the Earth to see its night.</p>
        )}
        <Segments label="What to plan" options={parts} value={part} onChange={setPart} />
      </Section>
      {part === "tonight" && (
        <Section title="Tonight">
          <Tonight />
        </Section>
      )}
      {place && part === "night" && <TheNight place={place} />}
      {part === "events" && <Events place={place} onOpen={() => setPart("events")} />}
      {place && part === "place" && <Place place={place} />}
      {place && (part === "tonight" || part === "events") && <ElementSources />}
      {part === "stand" && <Stand />}
    </>
  );
}

export default {
  id: "plan",
  title: "Plan",
  icon: CalendarDays,
  order: 55,
  side: "right",
  Body,
} satisfies Panel;
