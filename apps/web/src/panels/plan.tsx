import type { Match } from "@engine/commands";
import { CalendarDays } from "lucide-preact";
import { useState } from "preact/hooks";
import { useSession } from "../app/current";
import "../styles/plan.css";
import { Entry, Row, Section, Segments } from "../ui/controls";
import { Finder } from "../ui/Finder";
import { place as placeText } from "../ui/format";
import type { Panel } from "../ui/panel";
import { Events } from "../ui/plan/Events";
import { Tonight } from "../ui/plan/Tonight";

const EARTH = "g:milky-way/s:SOL/b:3";
const PARTS = [
  ["night", "The night"],
  ["events", "Events"],
] as const;

function Body() {
  const session = useSession();
  const [part, setPart] = useState<"night" | "events">("night");
  const { arm, subject, latitude_deg, longitude_deg, zone } = session.status;
  const site =
    arm === "ground" && subject.address === EARTH ? placeText(latitude_deg, longitude_deg, 2) : undefined;
  const place = site && `${site} ${zone}`;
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
        {place && <Segments label="What to plan" options={PARTS} value={part} onChange={setPart} />}
      </Section>
      {place && part === "night" ? (
        <Tonight place={place} />
      ) : (
        <Events place={place} onOpen={() => setPart("events")} />
      )}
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
