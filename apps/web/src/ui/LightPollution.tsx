import { useSession } from "../app/current";
import { attempt } from "../app/session";
import { Section, Segments } from "./controls";
import { FieldControl } from "./FieldControl";

const SOURCES = [
  ["auto", "From towns"],
  ["none", "None"],
  ["given", "My own"],
] as const;
const SUBURB = 5;

/** One setting, which may be given as a class or as a meter's reading. */
export function LightPollution() {
  const session = useSession();
  const { given_skyglow: skyglow, given_bortle: bortle } = session.status;
  const choose = (source: string) =>
    attempt(
      session.set(
        source === "given" ? { bortle: SUBURB, skyglow: "none" } : { bortle: "none", skyglow: source },
      ),
    );
  return (
    <Section title="Light pollution">
      <Segments
        label="Light pollution"
        options={SOURCES}
        value={skyglow === null ? session.values.skyglow : "given"}
        onChange={(to) => choose(String(to))}
      />
      {skyglow !== null && bortle !== null && (
        <>
          <FieldControl of="bortle" label="Bortle class" shown={bortle} along={{ skyglow: "none" }} />
          <FieldControl of="skyglow" label="mag/arcsec²" shown={skyglow} along={{ bortle: "none" }} />
        </>
      )}
    </Section>
  );
}
