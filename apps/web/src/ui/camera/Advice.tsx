import { useEffect, useState } from "preact/hooks";
import { session, useAnswer, useSession } from "../../app/current";
import { attempt } from "../../app/session";
import { Button, Fold, Readings } from "../controls";
import { plain, shutter } from "../format";

/** The sky takes a moment to work out, so it waits for the hand to rest. */
const REST_MS = 400;

function Figures() {
  const minute = useSession().status.utc.slice(0, 16);
  const picture = session.link().replace(/time=[^&]*/, minute);
  const [rested, setRested] = useState(picture);
  useEffect(() => {
    const timer = setTimeout(() => setRested(picture), REST_MS);
    return () => clearTimeout(timer);
  }, [picture]);
  const { value, problem } = useAnswer("advise_exposure", {}, [rested]);
  if (!value) return <p class="note">{problem ?? "Working it out…"}</p>;
  const [seconds = 1, stop = 1, iso = 100] = ["shutter_s", "fstop", "iso"].map(
    (key) => value[`suggested_${key}`] ?? 1,
  );
  const outcome = (prefix: string) => {
    const faintest = value[`${prefix}limiting_vmag`];
    const sky = `sky at ${Math.round(100 * (value[`${prefix}sky_histogram`] ?? 0))}%`;
    return faintest == null ? "The sky is burnt out" : `Stars to ${faintest.toFixed(1)}, ${sky}`;
  };
  const use = { "processing.mode": "manual", "lens.shutter": seconds, "lens.iso": iso };
  return (
    <>
      <Readings
        rows={[
          ["Clear sky", `${(value.sky_mag_arcsec2 ?? 0).toFixed(1)} mag/arcsec²`],
          ["As it is set", outcome("")],
          ["Suggested", `${shutter(seconds)} s, f/${plain(stop, 2)}, ISO ${iso}`],
          ["Which gives", outcome("suggested_")],
        ]}
      />
      <Button onClick={() => attempt(session.set(use))}>Use the suggestion</Button>
    </>
  );
}

export function Advice() {
  return (
    <div class="section">
      <Fold title="Advice for this sky">
        <Figures />
      </Fold>
    </div>
  );
}
