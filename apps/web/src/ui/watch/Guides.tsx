import { session, useReading } from "../../app/current";
import { attempt } from "../../app/session";
import { Chips, Entry, Fold, Row, Switch } from "../controls";
import { FieldControl } from "../FieldControl";

/** Their names here, and in the grid field. */
const LINES: Record<string, string> = {
  Horizon: "horizon",
  Equatorial: "equatorial",
  Ecliptic: "ecliptic",
  Meridian: "meridian",
  Galactic: "galactic",
  Bounds: "bounds",
};

function Trail() {
  const trail = String(useReading(({ values }) => values["overlay.trail"]));
  const name = trail && session.engine.call("search", { text: trail, among: "objects", most: 1 })[0]?.name;
  return (
    <>
      <Row label="Trail of">
        <Entry
          label="Trail of"
          placeholder="Sun, Mars, ISS…"
          value={name ?? trail}
          onCommit={(typed) => session.set({ "overlay.trail": typed.trim() || "none" })}
        />
      </Row>
      {trail && (
        <FieldControl
          of="overlay.trail_kind"
          label="Showing"
          names={{ day: "Today", stars: "Among stars" }}
        />
      )}
    </>
  );
}

/** Lines for watchers, teachers and finder charts. */
export function Guides() {
  const drawn = String(useReading(({ values }) => values["overlay.grid"]))
    .split(",")
    .filter(Boolean);
  const draw = (words: string[]) => attempt(session.set({ "overlay.grid": words.join(",") || "off" }));
  const axes = drawn.filter((word) => word === "axis");
  const lines = drawn.filter((word) => word !== "axis");
  return (
    <Fold title="Grids, ring and trails">
      <Chips
        label="Grids and lines"
        options={Object.keys(LINES)}
        chosen={Object.keys(LINES).filter((name) => lines.includes(LINES[name] ?? ""))}
        onChange={(names) => draw([...names.map((name) => LINES[name] ?? ""), ...axes])}
      />
      <Switch
        label="Axes and tropics"
        checked={axes.length > 0}
        onChange={(on) => draw(on ? [...lines, "axis"] : lines)}
      />
      <FieldControl of="overlay.ring" label="Field ring" travel={[0.1, 30]} />
      <Trail />
    </Fold>
  );
}
