import type { Night } from "@engine/commands";
import { ChevronLeft, ChevronRight } from "lucide-preact";
import { Cell, useCell } from "../../app/cell";
import { useSession } from "../../app/current";
import { stepAt, useNight } from "../../app/night";
import { openPlanned } from "../../app/plan";
import { attempt } from "../../app/session";
import { Entry, IconButton, Readings, Row, Section } from "../controls";
import { capital } from "../format";
import { NightChart } from "./NightChart";

const charted = new Cell("");

function windowText(night: Night, key: string): string {
  const found = night.windows.filter((window) => window.key === key);
  return found.map(({ start, end }) => `${start} – ${end}`).join(", ") || "None";
}

/** `place` changes whenever the site, its zone or its horizon does. */
export function TheNight({ place }: { place: string }) {
  const session = useSession();
  const object = useCell(charted);
  const { value: night, problem } = useNight("plan_night", place, object);
  if (!night)
    return (
      <Section title="Night">
        <p class={problem ? "problem" : "note"}>{problem ?? "Working it out…"}</p>
      </Section>
    );
  const step = stepAt(night, session.status.utc) ?? 0;
  const ask = (question: object) => session.engine.ask("plan_night", { question });
  const goToDate = async (date: string) => {
    const time = (await ask({ date })).steps[step]?.utc;
    if (time) await session.set({ time });
  };
  const follow = async (name: string) => {
    await ask({ object: name.trim() });
    charted.set(name.trim());
  };
  const scrub = (to: number) => attempt(session.set({ time: night.steps[to]?.utc ?? night.end }, true));
  const followed = night.curves.find(({ key }) => key === "object");
  const clock = (
    <output class="note" aria-live="off" aria-label="Clock">
      {night.steps[step]?.clock}
    </output>
  );
  return (
    <Section title="Night" aside={clock}>
      <div class="row">
        <IconButton
          icon={ChevronLeft}
          label="The night before"
          onClick={() => attempt(goToDate(night.previous))}
        />
        <Entry
          label="The date on which the night begins"
          class="night-date"
          value={night.date}
          onCommit={goToDate}
        />
        <IconButton
          icon={ChevronRight}
          label="The night after"
          onClick={() => attempt(goToDate(night.next))}
        />
      </div>
      <NightChart night={night} step={step} onScrub={scrub} />
      <Readings
        rows={[
          [
            "Moon",
            `${capital(night.moon_phase.replace("_", " "))}, ${Math.round(100 * night.moon_illuminated)}%`,
          ],
          ["Dark", windowText(night, "darkness")],
          ["With no Moon", windowText(night, "moonless")],
          ["Galactic centre", windowText(night, "centre")],
          [followed?.name ?? "", followed && windowText(night, "object")],
        ]}
      />
      <Row label="Follow">
        <Entry label="One more object to chart" placeholder="Saturn, M31…" value={object} onCommit={follow} />
      </Row>
      <ul class="plan-list" aria-label="Moments of the night">
        {night.moments.map((moment) => (
          <li key={moment.key}>
            <button type="button" onClick={() => attempt(openPlanned(moment, "with my lens"))}>
              <span>{moment.title}</span> <time class="note">{moment.clock}</time>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
