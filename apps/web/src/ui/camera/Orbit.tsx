import { Focus, House } from "lucide-preact";
import { useCell } from "../../app/cell";
import { frameSubject, goHome } from "../../app/commands";
import { useSession } from "../../app/current";
import { attempt } from "../../app/session";
import { Button, Entry, Fold, Readings, Row, Slider, Switch } from "../controls";
import { degrees, grouped, length, plain, ungrouped } from "../format";
import { Phases } from "./Phases";
import { Sites } from "./Sites";

export function Orbit() {
  const session = useSession();
  const { status, values } = session;
  const farthest = session.fields.get("framing.state.distance")?.max ?? 0;
  const looking = useCell(session.looking);
  const range = length(status.range_m, plain);
  return (
    <>
      <Row label="Dolly">
        <Slider
          label="Dolly"
          logarithmic
          steps={1000}
          value={status.range_m}
          low={status.floor_m}
          high={farthest}
          text={range}
          onInput={(to) => attempt(session.set({ distance: Math.min(to, farthest) }, true))}
        />
        <Entry
          class="value wide"
          label="Range"
          value={range}
          onCommit={(distance) => session.set({ distance: ungrouped(distance) })}
        />
      </Row>
      <Row label="Target">
        <Entry
          label="Target"
          placeholder="A second body"
          value={status.target?.name ?? ""}
          onCommit={(name) => session.set({ target: name.trim() || "none" })}
        />
      </Row>
      <div class="buttons">
        <Button icon={Focus} action="frame" onClick={frameSubject}>
          {status.target ? "Frame both" : "Frame"}
        </Button>
        <Button icon={House} action="home" onClick={goHome}>
          Earth
        </Button>
      </div>
      <Phases />
      <Switch
        label="Look around"
        action="look"
        checked={looking}
        onChange={(on) => session.looking.set(on)}
      />
      <Readings
        rows={[
          ["Altitude", length(status.altitude_m)],
          ["Fills", `${grouped(100 * (status.fill ?? 0), 2)}% of the frame`],
          ["Phase angle", status.phase_deg === null ? undefined : degrees(status.phase_deg)],
          [
            "Azimuth, elevation",
            `${degrees(Number(values["framing.state.azimuth"]))}, ${degrees(Number(values["framing.state.elevation"]))}`,
          ],
        ]}
      />
      {status.subject.has_ground && (
        <Fold title={`Stand on ${status.subject.name}`}>
          <Sites />
        </Fold>
      )}
    </>
  );
}
