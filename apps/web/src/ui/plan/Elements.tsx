import { Satellite } from "lucide-preact";
import { useState } from "preact/hooks";
import { useCell } from "../../app/cell";
import { addElementsFile, fetchSatellites, ownElements } from "../../app/elements";
import { attempt } from "../../app/session";
import type { Elements } from "../../engine/elements";
import { Button, FileButton, Row, Section } from "../controls";

function ElementsFile({ kind, label, prompt }: { kind: Elements["kind"]; label: string; prompt: string }) {
  const names = useCell(ownElements).flatMap((one) => (one.kind === kind && one.name) || []);
  return (
    <Row label={label}>
      <FileButton
        accept=".txt,.tle,.3le,.dat,.csv,.json,.xml"
        multiple
        onFile={(file) => attempt(addElementsFile(kind, file))}
      >
        <span>{names.join(", ") || prompt}</span>
      </FileButton>
    </Row>
  );
}

/** Where satellites, and newer comets and asteroids, are added. */
export function ElementSources() {
  const [asking, setAsking] = useState(false);
  const fetched = useCell(ownElements).some(({ name }) => !name);
  const ask = () => {
    setAsking(true);
    attempt(fetchSatellites().finally(() => setAsking(false)));
  };
  return (
    <Section title="Satellites and comets">
      {fetched ? (
        <p class="note">The bright satellites are from CelesTrak.</p>
      ) : (
        <>
          <Button icon={Satellite} disabled={asking} onClick={ask}>
            {asking ? "Asking CelesTrak…" : "Get the ISS and bright satellites"}
          </Button>
          <p class="note">This asks CelesTrak, which learns your IP address and this site's.</p>
        </>
      )}
      <ElementsFile kind="satellites" label="Satellites" prompt="Choose TLE or OMM" />
      <ElementsFile kind="orbits" label="Comets" prompt="Choose an orbit file" />
    </Section>
  );
}
