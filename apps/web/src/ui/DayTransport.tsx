import { Pause, Play, Repeat, SkipBack } from "lucide-preact";
import { session, useSession } from "../app/current";
import { attempt } from "../app/session";
import type { Call } from "../engine/engine";
import { Button, IconButton, Section, Segments, Slider, Switch } from "./controls";
import { capital, hourText } from "./format";

const MARKS = ["sunrise", "noon", "sunset", "midnight"] as const;
const SPEEDS = [0.25, 1, 4, 16].map((speed) => [speed, `${speed}×`] as const);

const run = (...call: Call) => attempt(session.act(...call));
const scrub = (hour: number) => attempt(session.slide("transport_scrub", { hour }));

export function DayTransport() {
  useSession();
  const { reason, armed, playing, loop, hour, speed, phase } = session.engine.call("transport");
  if (reason)
    return (
      <Section title="Day">
        <p class="note">{reason}.</p>
      </Section>
    );
  const reading = `${hourText(hour)} · ${phase}`;
  return (
    <Section
      title="Day"
      aside={
        <output class="note" aria-live="off" aria-label="Hour and phase">
          {reading}
        </output>
      }
    >
      <div class="day">
        <Slider
          label="Hour of the day"
          value={hour}
          low={0}
          high={24}
          steps={24 * 12}
          text={reading}
          idle={!armed}
          onInput={scrub}
        />
        <div aria-hidden>
          {[0, 6, 12, 18, 24].map((tick) => (
            <span key={tick}>{tick}</span>
          ))}
        </div>
      </div>
      <div class="buttons tight">
        {MARKS.map((mark) => (
          <Button key={mark} onClick={() => run("transport_jump", { mark })}>
            {capital(mark)}
          </Button>
        ))}
      </div>
      <div class="row">
        <IconButton
          icon={SkipBack}
          label="Restart the day at midnight"
          onClick={() => run("transport_restart")}
        />
        <IconButton
          icon={playing ? Pause : Play}
          label={playing ? "Pause the day" : "Play the day"}
          onClick={() => run("transport_play", { playing: !playing })}
        />
        <IconButton
          icon={Repeat}
          label="Loop"
          aria-pressed={loop}
          onClick={() => run("transport_loop", { loop: !loop })}
        />
        <Segments
          label="Hours a second"
          options={SPEEDS}
          value={speed}
          onChange={(speed) => run("transport_speed", { speed })}
        />
      </div>
      <Switch
        label="Preview time of day"
        help="Turning it off brings back the picture's own time"
        checked={armed}
        onChange={(on) => (on ? scrub(hour) : run("transport_release"))}
      />
    </Section>
  );
}
