import { CloudSun, Redo2, Undo2 } from "lucide-preact";
import { useSession } from "../app/current";
import { attempt } from "../app/session";
import { Attachment } from "../ui/Attachment";
import { Button, Fold, Row, Section, Select } from "../ui/controls";
import { FieldControl, OtherFields } from "../ui/FieldControl";
import { capital } from "../ui/format";
import { LandscapeSection } from "../ui/Landscape";
import { LightPollution } from "../ui/LightPollution";
import type { Panel } from "../ui/panel";

/** A weather is no state of the picture: it only sets the numbers under it. */
function Weathers() {
  const session = useSession();
  const names = session.fields.get("weather")?.choices ?? [];
  return (
    <Row label="Weather">
      <Select
        label="Weather"
        options={[["", "Choose…"], ...names.map((name) => [name, capital(name)] as const)]}
        value=""
        onChange={(weather) => weather && attempt(session.set({ weather }))}
      />
    </Row>
  );
}

function Body() {
  const session = useSession();
  const canStep = (forward: boolean) => session.engine.call("can_step_environment", { forward });
  return (
    <>
      <div class="section">
        <div class="buttons">
          <Button
            icon={Undo2}
            disabled={!canStep(false)}
            onClick={() => attempt(session.act("step_environment", { forward: false }))}
          >
            Undo
          </Button>
          <Button
            icon={Redo2}
            disabled={!canStep(true)}
            onClick={() => attempt(session.act("step_environment", { forward: true }))}
          >
            Redo
          </Button>
        </div>
      </div>
      <LandscapeSection />
      <Section title="Air">
        <FieldControl of="air.enabled" label="Atmosphere" />
        <FieldControl of="air.aerosol" label="Aerosol" travel={[0, 1]} />
        <FieldControl of="air.ozone" travel={[0, 600]} />
        <FieldControl of="air.airglow" travel={[0, 5]} />
        <Fold title="Coefficients">
          <OtherFields group="air" except={["air.enabled", "air.aerosol", "air.ozone", "air.airglow"]} />
        </Fold>
      </Section>
      <Section title="Clouds">
        <Weathers />
        <FieldControl of="clouds.coverage" />
        <FieldControl of="clouds.middle" label="Middle layer" />
        <FieldControl of="clouds.cirrus" label="Cirrus" />
        <Fold title="Height, size and wind">
          <OtherFields group="clouds" except={["clouds.coverage", "clouds.middle", "clouds.cirrus"]} />
        </Fold>
      </Section>
      <Section title="Fog">
        <OtherFields group="fog" except={[]} />
      </Section>
      <LightPollution />
      <Section title="The Earth">
        <FieldControl of="seasons" label="Seasons" />
        <FieldControl of="aurora" label="Aurora (projected)" />
      </Section>
      <Section title="Sun and Moon">
        <FieldControl of="sun.disc" label="Sun's disc" />
        <FieldControl of="sun.tint" label="Sun's tint" />
        <FieldControl of="moon.disc" label="Moon's disc" />
        <FieldControl of="moon.tint" label="Moonlight's tint" />
      </Section>
      <Section title="Stars">
        <FieldControl of="starlight" travel={[0, 4]} />
        <FieldControl of="faintest" label="Faintest magnitude" />
        <FieldControl of="meteors" label="Meteors gathered over" />
      </Section>
      <Section title="Jupiter">
        <FieldControl of="red_spot" label="Red Spot" />
      </Section>
      <Section title="Axes for lighting">
        <FieldControl of="north" label="World north" />
      </Section>
      <Section title="Skybox">
        <Attachment slot="skybox" label="Primary" accept=".hdr" />
        <Fold title="Source, blend and exposure">
          <Attachment slot="second_skybox" label="Secondary" accept=".hdr" />
          <OtherFields group="skybox" except={[]} />
        </Fold>
      </Section>
    </>
  );
}

export default {
  id: "environment",
  title: "Environment",
  icon: CloudSun,
  order: 60,
  side: "right",
  Body,
} satisfies Panel;
