import { Compass, Telescope } from "lucide-preact";
import { useMemo, useReducer } from "preact/hooks";
import { useCell } from "../app/cell";
import { session, useAnswer, useReading } from "../app/current";
import { preference } from "../app/preferences";
import { attempt } from "../app/session";
import { find } from "../app/watching";
import { Button, Chips, Segments } from "../ui/controls";
import { Finder } from "../ui/Finder";
import { Rail } from "../ui/navigator/Rail";
import { Systems } from "../ui/navigator/Systems";
import type { Panel } from "../ui/panel";
import { dialog } from "../ui/workspace";

/** In the order of es_body_kind. */
const KINDS = ["Stars", "Planets", "Moons", "Dwarfs", "Asteroids", "Comets"];
const RADII = [5, 10, 25, 50].map((radius) => [radius, `${radius} ly`] as const);

const chosenRadius = preference("navigator.radius", 10);
const chosenKinds = preference<string[]>("navigator.classes", []);

/** The systems whose fold the reader has changed. The engine unfolds the camera's own by default. */
const toggled = new Set<string>();
let lastSystem = "";

function useFolds(system: string): (address: string) => void {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  useMemo(() => {
    // These two change their default, which would turn the reader's choice into its opposite.
    if (system !== lastSystem) for (const address of [system, lastSystem]) toggled.delete(address);
    lastSystem = system;
  }, [system]);
  return (address) => {
    if (!toggled.delete(address)) toggled.add(address);
    refresh();
  };
}

function Body() {
  const subject = useReading(({ status }) => status.subject.address);
  const seed = useReading(({ values }) => values.seed);
  const generator = useReading(({ values }) => values.generator);
  const [system = ""] = subject.split("/b:");
  const radius = useCell(chosenRadius);
  const chosen = useCell(chosenKinds);
  const fold = useFolds(system);
  const kinds = KINDS.reduce((bits, kind, bit) => bits | (Number(chosen.includes(kind)) << bit), 0);
  const rail = useAnswer("navigator_rail", { radius }, [system, seed, generator]);
  const rows = useAnswer("navigator_rows", { radius, kinds, toggled: [...toggled] }, [
    system,
    seed,
    generator,
  ]);
  const count = rows.value?.filter(({ depth }) => depth === 0).length;
  // An older picture's world may be another or none under the newer rules, so the camera goes to its star.
  const newest = { generator: 2, address: system.endsWith("s:SOL") ? subject : system };
  return (
    <>
      <div class="section navigator">
        <Finder label="Search" placeholder="Any name or address" among="objects" onChoose={find} />
        <Chips label="Classes" options={KINDS} chosen={chosen} onChange={(next) => chosenKinds.set(next)} />
        <Segments label="Radius" options={RADII} value={radius} onChange={(to) => chosenRadius.set(to)} />
        <Rail stars={rail.value ?? []} radius={radius} />
        {Number(generator) === 1 && (
          <Button onClick={() => attempt(session.set(newest))}>Show the discovered planets</Button>
        )}
      </div>
      {rows.problem && <p class="empty problem">{rows.problem}</p>}
      <Systems rows={rows.value ?? []} subject={subject} onFold={fold} />
      <div class="panel-foot">
        <span class="note" role="status">
          {count === undefined
            ? "Loading…"
            : `${count.toLocaleString("en")} ${count === 1 ? "system" : "systems"}`}
        </span>
        <Button icon={Telescope} onClick={() => dialog.set("catalogue")}>
          Search for worlds
        </Button>
      </div>
    </>
  );
}

export default {
  id: "navigator",
  title: "Navigator",
  icon: Compass,
  order: 10,
  side: "left",
  Body,
} satisfies Panel;
