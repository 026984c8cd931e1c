import { useState } from "preact/hooks";
import { useCell } from "../../app/cell";
import { session, useAnswer, useSession } from "../../app/current";
import { changeMyCamera, isFramed, lookThrough, myCamera, showFrame, takeAfter } from "../../app/equipment";
import { attempt } from "../../app/session";
import { Button, Entry, FileButton, Fold, Row, Section, Select, Switch } from "../controls";
import { FieldControl } from "../FieldControl";
import { plain } from "../format";
import { usePageId } from "../page-id";

const FILTERS = [
  ["none", "None", 0],
  ["ND8", "ND8", 3],
  ["ND64", "ND64", 6],
  ["ND1000", "ND1000", 10],
  ["solar", "Solar", 17],
  ["light-pollution", "Light pollution", 0],
] as const;
const OPTICS = [
  ["optics.distortion.k1", "Distortion", [-0.2, 0.2]],
  ["optics.vignetting.k1", "Vignetting", [-1, 0]],
] as const;

function Name({ kind, field, label }: { kind: "camera" | "lens"; field: string; label: string }) {
  const [text, setText] = useState("");
  const list = usePageId();
  const { value } = useAnswer(text.trim() ? "find_equipment" : undefined, { kind, text });
  return (
    <Row label={label}>
      <Entry
        label={`My ${kind}`}
        value={String(useCell(myCamera)[field] ?? "")}
        placeholder={kind === "camera" ? "Nikon Z6" : "Samyang 12mm"}
        suggestions={list}
        onType={setText}
        onCommit={(name) => changeMyCamera({ [field]: name.trim() })}
      />
      <datalist id={list}>
        {value?.names.map((name) => (
          <option key={name} value={name} label={text} />
        ))}
      </datalist>
    </Row>
  );
}

function Telescope() {
  const { status, values } = useSession();
  const stops = Math.round(Number(values["optics.filter.stops"]));
  const filter = values["optics.filter.light_pollution"]
    ? FILTERS[5]
    : FILTERS.find((one) => one[2] === stops);
  const mounted = Number(values["optics.seeing"]) > 0;
  return (
    <>
      <Row label="Telescope">
        <Entry
          label="Aperture and focal length"
          placeholder="200, 1000"
          value={
            mounted ? `${plain(status.lens.aperture_mm ?? 0)}, ${Math.round(status.lens.focal_mm ?? 0)}` : ""
          }
          onCommit={(text) => session.set({ telescope: text.trim() || "none" })}
        />
      </Row>
      <FieldControl of="optics.eyepiece.focal" label="Eyepiece" travel={[0, 40]} />
      <FieldControl of="optics.obstruction" travel={[0, 0.5]} />
      <FieldControl of="optics.spider" />
      <FieldControl of="optics.seeing" travel={[0, 6]} />
      <FieldControl of="optics.dispersion" />
      <Row label="Filter">
        <Select
          label="Filter"
          options={FILTERS.map(([value, name]) => [value, name] as const)}
          value={filter?.[0] ?? ""}
          onChange={(to) => attempt(session.set({ filter: to }))}
        />
      </Row>
      <FieldControl of="processing.stack" travel={[1, 200]} />
      <FieldControl of="processing.stretch" />
      <FieldControl of="processing.exposures" travel={[1, 52]} />
      <FieldControl of="processing.every" travel={[1, 1e6]} />
    </>
  );
}

export function Equipment() {
  useSession();
  const mine = useCell(myCamera);
  const named = "camera" in mine || "lens_model" in mine || "focal" in mine;
  return (
    <Section title="My camera">
      <Name kind="camera" field="camera" label="Body" />
      <Name kind="lens" field="lens_model" label="Lens" />
      <Row label="At">
        <Entry
          label="My focal length"
          placeholder="mm"
          value={String(mine.focal ?? "")}
          onCommit={(focal) => changeMyCamera({ focal: focal.trim() })}
        />
      </Row>
      {named && (
        <>
          <Switch
            label="Portrait"
            checked={mine.portrait === true}
            onChange={(portrait) => attempt(changeMyCamera({ portrait }))}
          />
          <Switch
            label="Show its frame"
            checked={isFramed()}
            onChange={(on) => attempt(on ? showFrame() : session.set({ "overlay.frame.width": "off" }))}
          />
          <Button onClick={() => attempt(lookThrough())}>Look through it</Button>
        </>
      )}
      <FileButton accept="image/*" onFile={(file) => attempt(takeAfter(file))}>
        <span>Match a photograph</span>
      </FileButton>
      <Fold title="Telescope, filters and stacks">
        <Telescope />
      </Fold>
      <Fold title="Flaws and noise">
        {OPTICS.map(([key, label, [low, high]]) => (
          <FieldControl key={key} of={key} label={label} travel={[low, high]} />
        ))}
        <FieldControl of="sensor.mosaic" names={{ rggb: "RGGB", bggr: "BGGR", grbg: "GRBG", gbrg: "GBRG" }} />
        <FieldControl of="sensor.qe" label="Quantum efficiency" />
        <FieldControl of="sensor.read_noise" travel={[0, 15]} />
        <FieldControl of="sensor.dark_current" travel={[0, 2]} />
      </Fold>
    </Section>
  );
}
