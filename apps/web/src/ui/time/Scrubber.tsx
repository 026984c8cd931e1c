import type { SkyEvent } from "@engine/commands";
import type { ComponentChildren } from "preact";
import { session, useSession } from "../../app/current";
import { marksOf, useOpenEvent } from "../../app/event";
import { useNight } from "../../app/night";
import { attempt } from "../../app/session";
import { clockText } from "../format";

const STEPS = 288;
/** Of an event's length, before its first contact and after its last. */
const MARGIN = 0.08;
/** Marks nearer than this share of the track would lie on each other. */
const CROWDED = 0.07;

const percent = (share: number) => `${100 * share}%`;
const scrubTo = (time: number) => attempt(session.set({ time: new Date(time).toISOString() }, true));

interface TrackProps {
  label: string;
  from: number;
  to: number;
  children: ComponentChildren;
}

/** A slider over a drawing of the time that it spans. Its top is a step short of the end, which is the next span's. */
function Track({ label, from, to, children }: TrackProps) {
  const { utc, local_time } = useSession().status;
  const share = Math.max(0, Math.min(1, (Date.parse(utc) - from) / (to - from)));
  return (
    <div class="track">
      {children}
      <i style={{ left: percent(share) }} />
      <input
        type="range"
        aria-label={label}
        aria-valuetext={clockText(local_time ?? utc)}
        max={STEPS - 1}
        value={Math.round(share * STEPS)}
        onInput={({ currentTarget }) => scrubTo(from + ((to - from) * currentTarget.valueAsNumber) / STEPS)}
      />
    </div>
  );
}

function Twilights({ place }: { place: string }) {
  const { value: night } = useNight("plan_twilights", place);
  if (!night) return null;
  const count = night.steps.length;
  return (
    <div class="scrubber">
      <Track label="Time of day" from={Date.parse(night.steps[0]?.utc ?? "")} to={Date.parse(night.end)}>
        <svg class="night" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          {night.bands.map(({ key, from, to }) => (
            <rect key={key + from} class={key} x={from} width={to - from} height={1} />
          ))}
        </svg>
        {night.steps.map(
          ({ utc, clock }, at) =>
            /^(18|00|06):00$/.test(clock) && (
              <span key={utc} style={{ left: percent(at / count) }} aria-hidden>
                {clock}
              </span>
            ),
        )}
      </Track>
    </div>
  );
}

function Contacts({ event }: { event: SkyEvent }) {
  const marks = marksOf(event).map((mark) => ({ ...mark, time: Date.parse(mark.utc) }));
  const [first = 0, last = 0] = [marks[0]?.time, marks.at(-1)?.time];
  const [from, to] = [first - MARGIN * (last - first), last + MARGIN * (last - first)];
  const share = (time: number) => (time - from) / (to - from);
  const peak = share(Date.parse(event.peak));
  const apart = marks.filter(
    ({ title, time }) => title === "Peak" || Math.abs(share(time) - peak) > 2 * CROWDED,
  );
  return (
    <div class="scrubber">
      <div class="contacts">
        {apart.map(({ title, time, local }) => (
          <button
            key={title}
            type="button"
            title={title}
            aria-label={title}
            style={{ left: percent(share(time)) }}
            onClick={() => scrubTo(time)}
          >
            {clockText(local).slice(-8, -3)}
          </button>
        ))}
      </div>
      <Track label={`Time of the ${event.title}`} from={from} to={to}>
        {marks.map(({ title, time }) => (
          <b key={title} style={{ left: percent(share(time)) }} />
        ))}
      </Track>
    </div>
  );
}

/** The site's day with its twilights, or the event that is being watched with its contacts. */
export function Scrubber({ place }: { place: string }) {
  const event = useOpenEvent();
  return event ? <Contacts event={event} /> : <Twilights place={place} />;
}
