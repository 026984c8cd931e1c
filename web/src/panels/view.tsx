import { Eye } from "lucide-preact";
import { Section } from "../ui/controls";
import { FieldControl } from "../ui/FieldControl";
import type { Panel } from "../ui/panel";

function Body() {
  return (
    <Section title="Rendering">
      <FieldControl of="quality" />
      <FieldControl of="terrain" />
      <FieldControl of="display.view" label="Debug view" names={{ auto: "None" }} />
    </Section>
  );
}

export default { id: "view", title: "View", icon: Eye, order: 40, side: "right", Body } satisfies Panel;
