import { Pause, Play } from "lucide-preact";
import { togglePause } from "../app/commands";
import { useSession } from "../app/current";
import { IconButton } from "./controls";
import { clockText, length, rateText } from "./format";

/** Where and when the camera is, and how far a descent has come. */
export function Whereabouts() {
  const { status } = useSession();
  const { subject, utc, progress, clock_rate: rate } = status;
  const { altitude_m, ground_m } = status.on_the_way ?? status;
  const grounded = status.arm === "ground";
  return (
    <div class="whereabouts">
      <strong>{subject.name}</strong>
      <span>
        {length(altitude_m - (ground_m ?? 0))} {grounded ? "up" : "away"}
      </span>
      {grounded && progress !== null ? (
        <progress aria-label="Descent" value={progress} />
      ) : (
        <time>{clockText(utc).slice(0, -3)} UTC</time>
      )}
      {rate !== 0 && rate !== 1 && <span class="rate">{rateText(rate)}</span>}
      <IconButton
        icon={rate ? Pause : Play}
        label={rate ? "Pause" : "Play"}
        action="pause"
        onClick={togglePause}
      />
    </div>
  );
}
