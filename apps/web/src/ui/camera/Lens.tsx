import { useSession } from "../../app/current";
import { Fold, Readings, Section } from "../controls";
import { FieldControl } from "../FieldControl";
import { degrees, grouped, length, plain, shutter } from "../format";

function DerivedReadings() {
  const { status, values, viewport } = useSession();
  const { lens } = status;
  const pixelUm = (1000 * Number(values["lens.gauge"])) / viewport.size.height;
  const circle = (key: string) => `${figure(key)} µm, ${grouped((lens[key] ?? 0) / pixelUm, 2)} px`;
  const figure = (key: string) => grouped(lens[key] ?? 0);
  return (
    <Readings
      rows={[
        ["Sharp from", `${length(lens.near_m)} to ${length(lens.far_m)}`],
        ["Hyperfocal distance", length(lens.hyperfocal_m)],
        ["Blur circle", circle("confusion_um")],
        ["Airy disc", circle("airy_um")],
        ["Diffraction-limited past", `f/${figure("diffraction_limit_fstop")}`],
        ["Stars trail after", `${figure("untrailed_shutter_s")} s`],
        ["Lens exposure", `EV ${figure("ev100")}`],
      ]}
    />
  );
}

export function Lens() {
  const { lens } = useSession().status;
  const field = `${degrees(lens.horizontal_fov_deg)} × ${degrees(lens.fov_deg)}`;
  return (
    <Section title="Lens" aside={<span class="note">{field}</span>}>
      <FieldControl of="lens.focal" label="Focal length" travel={[8, 4000]} />
      <FieldControl of="lens.zoom" travel={[1, 100]} write={(zoom) => `${plain(zoom)}×`} />
      <FieldControl
        of="lens.fstop"
        label="Aperture"
        travel={[1, 32]}
        write={(stop) => `f/${plain(stop, 2)}`}
      />
      <FieldControl
        of="lens.shutter"
        travel={[1 / 32_000, 7200]}
        write={(seconds) => `${shutter(seconds)} s`}
      />
      <FieldControl of="lens.iso" label="ISO" travel={[25, 102_400]} />
      <Fold title="Focus, sensor and readings">
        <FieldControl of="lens.focus" travel={[0.2, 1000]} />
        <FieldControl of="lens.gauge" label="Sensor height" travel={[3, 100]} />
        <FieldControl of="projection" />
        <FieldControl of="framing.track" label="Track the sky" />
        <DerivedReadings />
      </Fold>
    </Section>
  );
}
