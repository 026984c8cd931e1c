import { Pause, Play, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { togglePause } from "../app/commands";
import { session, useSession } from "../app/current";
import { usePlace } from "../app/plan";
import { attempt } from "../app/session";
import { Button, IconButton } from "./controls";
import { clockText, length, rateText } from "./format";
import { Scrubber } from "./time/Scrubber";
import { Steps } from "./time/Steps";

/** At a faster warp the days would only flicker by. */
const FASTEST_SCRUBBED = 21_600;
const EYE_LEVEL_M = 3;

function Where() {
  const { status } = useSession();
  const here = status.on_the_way ?? status;
  if (here.subject.address !== status.subject.address) return <strong>To {status.subject.name}</strong>;
  const height = here.altitude_m - (here.ground_m ?? 0);
  const grounded = status.arm === "ground";
  return (
    <>
      <strong>{status.subject.name}</strong>
      {(!grounded || height > EYE_LEVEL_M) && (
        <span class="height">
          {length(height)} {grounded ? "up" : "away"}
        </span>
      )}
    </>
  );
}

/** Where and when the camera is, and the means to move its time. */
export function Whereabouts() {
  const { status } = useSession();
  const { utc, progress, clock_rate: rate } = status;
  const [stepping, setStepping] = useState(false);
  const place = usePlace();
  const preview = session.engine.call("transport");
  const running = preview.armed ? preview.playing : rate !== 0;
  const local = status.arm === "ground" && status.local_time;
  const scrubbed = place && progress === null && !preview.playing && Math.abs(rate) <= FASTEST_SCRUBBED;
  return (
    <div class="clock">
      {stepping && <Steps />}
      {scrubbed && <Scrubber place={place} />}
      <div class="whereabouts">
        <Where />
        {status.arm === "ground" && progress !== null ? (
          <progress aria-label="Descent" value={progress} />
        ) : (
          <button
            type="button"
            title="Step the time"
            aria-expanded={stepping}
            onClick={() => setStepping(!stepping)}
          >
            <time>
              {clockText(local || utc).slice(0, -3)} {local ? "local" : "UTC"}
            </time>
          </button>
        )}
        {rate !== 0 && rate !== 1 && <span class="rate">{rateText(rate)}</span>}
        {preview.armed && (
          <Button
            icon={X}
            title="Back to the picture's own time"
            onClick={() => attempt(session.act("transport_release"))}
          >
            End preview
          </Button>
        )}
        <IconButton
          icon={running ? Pause : Play}
          label={running ? "Pause" : "Play"}
          action="pause"
          onClick={togglePause}
        />
      </div>
    </div>
  );
}
