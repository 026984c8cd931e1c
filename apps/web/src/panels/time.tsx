import { Clock, FastForward, Pause, Play, Rewind } from "lucide-preact";
import { togglePause, warp } from "../app/commands";
import { useSession } from "../app/current";
import { attempt } from "../app/session";
import { setTime } from "../app/time";
import { Button, Entry, Readings, Row, Section } from "../ui/controls";
import { DayTransport } from "../ui/DayTransport";
import { clockText, hourText, rateText } from "../ui/format";
import type { Panel } from "../ui/panel";
import { Steps } from "../ui/time/Steps";

function Body() {
  const session = useSession();
  const { utc, zone, local_time, solar_hour, arm, clock_rate: rate } = session.status;
  return (
    <>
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
        {local_time && arm === "ground" && (
          <Row label="Local time">
            <Entry
              label="Local date and time"
              value={clockText(local_time)}
              onCommit={(text) => setTime(text, true)}
            />
          </Row>
        )}
        <Row label="UTC">
          <Entry
            label="Date and time in UTC"
            value={clockText(utc)}
            onCommit={(text) => setTime(text, false)}
          />
        </Row>
        <Steps />
        {arm === "ground" && (
          <Readings
            rows={[
              ["Time zone", zone.replaceAll("_", " ") || undefined],
              ["Solar time at the site", solar_hour === null ? undefined : hourText(solar_hour)],
            ]}
          />
        )}
        <div class="buttons">
          <Button title="Hold the present instant" onClick={() => attempt(session.set({ time: "now" }))}>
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
