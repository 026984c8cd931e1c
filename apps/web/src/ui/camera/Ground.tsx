import { Orbit } from "lucide-preact";
import { useCell } from "../../app/cell";
import { frameSubject } from "../../app/commands";
import { useSession } from "../../app/current";
import { hasFinger } from "../../app/preferences";
import { attempt } from "../../app/session";
import { Button, Entry, Key, Readings, Row, Slider } from "../controls";
import { FieldControl } from "../FieldControl";
import { grouped, length, place, plain, ungrouped } from "../format";
import { Sites } from "./Sites";
import { Walk } from "./Walk";

const STANDING_HEIGHT_M = 2;

export function Ground() {
  const session = useSession();
  const { status, values } = session;
  const height = Number(values["framing.surface.height"]);
  const ceiling = status.ceiling_m ?? height;
  return (
    <>
      <Row label="Height">
        <Slider
          label="Height"
          logarithmic
          steps={1000}
          value={height}
          low={STANDING_HEIGHT_M}
          high={ceiling}
          text={length(height)}
          onInput={(to) => attempt(session.set({ height: Math.min(to, ceiling) }, true))}
        />
        <Entry
          class="value"
          label="Height value"
          value={length(height, plain)}
          onCommit={(to) => session.set({ height: ungrouped(to) })}
        />
      </Row>
      <FieldControl of="framing.surface.heading" travel={[0, 360]} />
      <FieldControl of="framing.surface.pitch" />
      <Readings
        rows={[
          ["Site", place(status.latitude_deg, status.longitude_deg, 4)],
          ["Elevation", `${grouped(Math.round(status.ground_m ?? 0))} m`],
        ]}
      />
      <p class="note keys">
        Move <Key action="forward" /> <Key action="left" /> <Key action="back" /> <Key action="right" /> rise{" "}
        <Key action="rise" /> sink <Key action="sink" /> fast <Key action="fast" />
      </p>
      {useCell(hasFinger) && <Walk />}
      <Sites />
      <Button icon={Orbit} action="frame" onClick={frameSubject}>
        Back to orbit
      </Button>
    </>
  );
}
