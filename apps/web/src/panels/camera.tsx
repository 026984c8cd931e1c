import { Aperture } from "lucide-preact";
import { useSession } from "../app/current";
import { Advice } from "../ui/camera/Advice";
import { Equipment } from "../ui/camera/Equipment";
import { Exposure } from "../ui/camera/Exposure";
import { Ground } from "../ui/camera/Ground";
import { Lens } from "../ui/camera/Lens";
import { Orbit } from "../ui/camera/Orbit";
import { Section } from "../ui/controls";
import type { Panel } from "../ui/panel";

function Body() {
  const { status } = useSession();
  const grounded = status.arm === "ground";
  return (
    <>
      <Section title={grounded ? "Ground" : "Orbit"} aside={<span class="note">{status.subject.name}</span>}>
        {grounded ? <Ground /> : <Orbit />}
      </Section>
      <Lens />
      <Exposure />
      <Advice />
      <Equipment />
    </>
  );
}

export default {
  id: "camera",
  title: "Camera",
  icon: Aperture,
  order: 30,
  side: "right",
  Body,
} satisfies Panel;
