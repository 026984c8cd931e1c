import { Eye } from "lucide-preact";
import { useCell } from "../app/cell";
import { useReading } from "../app/current";
import { redLight } from "../app/preferences";
import { Section, Switch } from "../ui/controls";
import { FieldControl } from "../ui/FieldControl";
import type { Panel } from "../ui/panel";
import { Guides } from "../ui/watch/Guides";

function Body() {
  const limited = useReading(({ status }) => status.terrain_limited);
  return (
    <>
      <Section title="Layers">
        <FieldControl of="overlay.labels" />
        <FieldControl of="overlay.orbits" label="Orbit traces" names={{ contextual: "Nearby" }} />
        <FieldControl of="overlay.constellations" />
        <FieldControl of="overlay.minor_bodies" />
        <FieldControl of="overlay.compass" label="Compass points" />
        <Guides />
      </Section>
      <Section title="Rendering">
        <Switch
          label="Red light"
          help="Keeps your eyes used to the dark"
          checked={useCell(redLight)}
          onChange={(on) => redLight.set(on)}
        />
        <FieldControl of="quality" />
        <FieldControl of="terrain" />
        {limited && <p class="note">At this lens the ground is coarser than the picture could show.</p>}
        <FieldControl of="display.view" label="Debug view" names={{ auto: "None" }} />
      </Section>
    </>
  );
}

export default { id: "view", title: "View", icon: Eye, order: 40, side: "right", Body } satisfies Panel;
