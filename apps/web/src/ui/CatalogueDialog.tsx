import type { SurveyRow } from "@engine/commands";
import { Square, Telescope } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Cell, useCell } from "../app/cell";
import { session } from "../app/current";
import { attempt } from "../app/session";
import { type Survey, startSurvey, stopSurvey, survey } from "../app/survey";
import { Button, Chips, Row, Segments } from "./controls";
import { Dialog } from "./Dialog";
import { capital, grouped } from "./format";
import { WindowedList } from "./WindowedList";

const RADII = [10, 25, 50, 150, 500].map((radius) => [radius, String(radius)] as const);
const STARS = ["O", "B", "A", "F", "G", "K", "M", "D"];
const BODIES = ["Rocky", "Icy", "Ice giant", "Gas giant"];
const MOONS = ["any", "0", "1+", "3+"].map((count) => [count, capital(count)] as const);
const ANSWERS = ["any", "yes", "no"].map((answer) => [answer, capital(answer)] as const);
const QUESTIONS = {
  air: "Air",
  sea: "Sea",
  rings: "Rings",
  habitable: "Habitable zone",
  landable: "Landable",
};
const questions = Object.entries(QUESTIONS) as [keyof typeof QUESTIONS, string][];

const form = new Cell({
  radius: 50,
  star: [] as string[],
  body: [] as string[],
  moons: "any",
  air: "any",
  sea: "yes",
  rings: "any",
  habitable: "any",
  landable: "any",
});

function search(): void {
  const body = form.value.body.map((name) => name.toLowerCase().replace(" ", "-"));
  const { seed, generator } = session.values;
  startSurvey({ ...form.value, body, from: session.status.subject.address, seed, generator });
}

function Clauses({ running }: { running: boolean }) {
  const clauses = useCell(form);
  const change = (part: Partial<typeof clauses>) => form.set({ ...clauses, ...part });
  return (
    <div class="section clauses">
      <Row label="Light years">
        <Segments
          label="Light years"
          options={RADII}
          value={clauses.radius}
          onChange={(radius) => change({ radius })}
        />
      </Row>
      <Row label="Star">
        <Chips label="Star" options={STARS} chosen={clauses.star} onChange={(star) => change({ star })} />
      </Row>
      <Row label="World">
        <Chips label="World" options={BODIES} chosen={clauses.body} onChange={(body) => change({ body })} />
      </Row>
      {questions.map(([key, label]) => (
        <Row key={key} label={label}>
          <Segments
            label={label}
            options={ANSWERS}
            value={clauses[key]}
            onChange={(to) => change({ [key]: to })}
          />
        </Row>
      ))}
      <Row label="Moons">
        <Segments
          label="Moons"
          options={MOONS}
          value={clauses.moons}
          onChange={(moons) => change({ moons })}
        />
      </Row>
      <Button primary icon={running ? Square : Telescope} onClick={running ? () => stopSurvey() : search}>
        {running ? "Stop" : "Search"}
      </Button>
    </div>
  );
}

function World({ row, onGo }: { row: SurveyRow; onGo(): void }) {
  const traits = (["air", "sea", "rings"] as const).filter((trait) => row[trait]);
  const basis = row.discovered ? "discovered, looks projected" : row.projected && "projected";
  const facts = [basis, `${row.class} ${row.kind}`, ...traits, row.spectral];
  return (
    <div class="line">
      <button type="button" class="go" onClick={() => attempt(session.flyTo(row.address).then(onGo))}>
        <span>{row.name}</span>
        <span class="note">{facts.filter(Boolean).join(" · ")}</span>
        <span class="note end">{grouped(row.distance_ly)} ly</span>
      </button>
    </div>
  );
}

function progressText({ running, complete, systems, total, matches, nearest }: Survey): string {
  const count = (number: number) => number.toLocaleString("en");
  if (running && !total) return "Counting the systems…";
  const examined = complete ? count(total) : `${count(systems)} of ${count(total)}`;
  const found = `${count(matches)} ${matches === 1 ? "world" : "worlds"} in ${examined} systems.`;
  const kept = matches > nearest.length ? ` The nearest ${count(nearest.length)} are listed.` : "";
  return `${running || complete ? "" : "Stopped: "}${found}${kept}`;
}

export function CatalogueDialog({ onClose }: { onClose(): void }) {
  const state = useCell(survey);
  useEffect(() => () => stopSurvey(), []);
  const nothing = state?.complete ? "No world fits. Look further, or ask for less." : undefined;
  return (
    <Dialog title="Search for worlds" onClose={onClose}>
      <div class="dialog-body catalogue">
        <Clauses running={state?.running ?? false} />
        {state?.nearest.length ? (
          <WindowedList label="Worlds" items={state.nearest}>
            {(row) => <World row={row} onGo={onClose} />}
          </WindowedList>
        ) : (
          <p class="empty">
            {nothing ?? "Every system in range is worked out from its star and tested, the nearest first."}
          </p>
        )}
      </div>
      <footer>
        <p class={state?.problem ? "problem" : "note"} role="status">
          {state?.problem ?? (state ? progressText(state) : "Where no class is chosen, all are.")}
        </p>
        {state?.running && (
          <progress aria-label="Systems examined" value={state.systems} max={state.total || 1} />
        )}
      </footer>
    </Dialog>
  );
}
