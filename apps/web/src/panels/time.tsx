import { Clock, FastForward, Pause, Play, Rewind } from "lucide-preact";
import { togglePause, warp } from "../app/commands";
import { useSession } from "../app/current";
import { attempt } from "../app/session";
import { Button, Entry, Readings, Row, Section } from "../ui/controls";
import { DayTransport } from "../ui/DayTransport";
import { clockText, hourText, rateText } from "../ui/format";
import type { Panel } from "../ui/panel";

function Body() {
  const session = useSession();
  const { utc, zone, zone_chosen, local_time, solar_hour, arm, clock_rate: rate } = session.status;
  const hold = async (time: string) => {
    await session.set({ time, zone: "" });
    await session.set({ zone: zone_chosen ? zone : "auto" });
  };
  return (
    <>
      {" "}
      <Section title="Clock" aside={<output class="note">{rateText(rate)}</output>}>
        <div class="buttons">
          <Button icon={Rewind} action="slower" onClick={() => warp(-1)}>
            <span class="unseen">Warp backward</span>
          </Button>
          <Button icon={rate ? Pause : Play} action="pause" onClick={togglePause}>
            <span class="unseen">{rate ? "Pause" : "Play"}</span>
          </Button>
          <Button icon={FastForward} action="faster" onClick={() => warp(1)}>
            <span class="unseen">Warp forward</span>
          </Button>
        </div>
        <Row label="UTC">
          <Entry label="Date and time in UTC" value={clockText(utc)} onCommit={hold} />
        </Row>
        {arm === "ground" && (
          <Readings
            rows={[
              [zone.replaceAll("_", " "), local_time ? clockText(local_time) : undefined],
              ["Solar time at the site", solar_hour === null ? undefined : hourText(solar_hour)],
            ]}
          />
        )}
        <div class="buttons">
          <Button title="Hold the present instant" onClick={() => attempt(hold("now"))}>
            Now
          </Button>
          <Button title="Back to the running clock" onClick={() => attempt(session.act("reset_clock"))}>
            Reset
          </Button>
        </div>
      </Section>
      <DayTransport />
    </>
  );
}

export default { id: "time", title: "Time", icon: Clock, order: 50, side: "right", Body } satisfies Panel;
