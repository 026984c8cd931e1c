import { session, useReading } from "../../app/current";
import { attempt } from "../../app/session";
import { Button } from "../controls";
import { capital } from "../format";

const PHASES = ["full", "gibbous", "half", "crescent", "rim"];

/** Each goes round the subject until it is so lit. With `framed` it fills the view too, from the ground as well. */
export function Phases({ framed }: { framed?: boolean }) {
  const unlit = useReading(({ status }) => status.phase_deg === null && status.arm === "orbit");
  const compose = (phase: string) =>
    attempt(session.ease(framed ? { phase, distance: "framed" } : { phase }));
  return (
    <fieldset class="buttons tight" aria-label="Phase">
      {PHASES.map((phase) => (
        <Button key={phase} disabled={unlit} onClick={() => compose(phase)}>
          {capital(phase)}
        </Button>
      ))}
    </fieldset>
  );
}
