import { useEffect } from "preact/hooks";
import { useCell } from "../../app/cell";
import { session, useSession } from "../../app/current";
import { canExtendRange, extendedRange } from "../../app/display";
import { attempt } from "../../app/session";
import { Attachment } from "../Attachment";
import { Fold, Section, Segments, Switch } from "../controls";
import { FieldControl, OtherFields } from "../FieldControl";
import { capital, plain } from "../format";

const PLACED = ["mode", "curve", "compensation", "glare", "stack", "stretch", "exposures", "every"].map(
  (name) => `processing.${name}`,
);

/** Each bar is the share of the picture in a quarter of a stop, from 14 stops under white to 2 over. */
function Histogram() {
  useSession();
  // Asking is what makes the next frame be counted.
  useEffect(() => {
    session.viewport.changed();
    return session.viewport.drawn.listen(() => session.engine.call("histogram"));
  }, []);
  const shares = session.engine.call("histogram");
  const tallest = Math.max(...shares.slice(1), 1e-9);
  const bars = shares.map(
    (share, bin) => `M${bin + 0.5} 16v${-16 * Math.min(1, Math.sqrt(share / tallest))}`,
  );
  return (
    <svg class="histogram" viewBox="0 0 64 16" preserveAspectRatio="none" role="img" aria-label="Histogram">
      <rect x="56" width="8" height="16" />
      <path d={bars.join("")} />
    </svg>
  );
}

export function Exposure() {
  const { status, values, fields } = useSession();
  const mode = String(values["processing.mode"]);
  const modes = (fields.get("processing.mode")?.choices ?? []).map(
    (choice) => [choice, capital(choice)] as const,
  );
  const possible = useCell(canExtendRange);
  return (
    <Section title="Exposure">
      <Segments
        label="Mode"
        options={modes}
        value={mode}
        onChange={(to) => attempt(session.set({ "processing.mode": to }))}
      />
      <Histogram />
      <output class="note" aria-live="off" aria-label="Readout">
        {status.exposure?.text}
      </output>
      {mode === "automatic" && (
        <>
          <FieldControl
            of="processing.compensation"
            travel={[-5, 5]}
            write={(stops) => `${stops > 0 ? "+" : ""}${plain(stops, 2)}`}
          />
          <FieldControl of="display.hold" label="Hold the exposure" />
        </>
      )}
      <FieldControl of="processing.curve" label="Tone curve" names={{ auto: "By mode", aces: "ACES" }} />
      <FieldControl of="processing.glare" travel={[0, 0.1]} />
      <Switch
        label={possible ? "HDR output" : "HDR output (not on this screen)"}
        disabled={!possible}
        checked={useCell(extendedRange) && possible}
        onChange={(on) => extendedRange.set(on)}
      />
      <Fold title="Meter, sensor and colour">
        <OtherFields group="processing" except={PLACED} />
        <Attachment slot="cube" label="Colour table" accept=".cube" />
      </Fold>
    </Section>
  );
}
