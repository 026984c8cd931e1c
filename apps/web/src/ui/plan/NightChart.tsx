import type { Night, Stretch } from "@engine/commands";

const TOP_DEG = 90;
const BOTTOM_DEG = -14;
const HEIGHT = TOP_DEG - BOTTOM_DEG;
const GRID_DEG = [30, 60];
/** Windows are bars under the horizon. */
const WINDOW_DEPTH_DEG: Record<string, number> = { moonless: 2, centre: 6, object: 10 };

const percent = (share: number) => `${100 * share}%`;
const isLabelled = (clock: string) => /^(00|04|08|12|16|20):00$/.test(clock);

interface Props {
  night: Night;
  step: number;
  onScrub(step: number): void;
}

/** Altitudes over the twilights. A slider lies over it, so that mouse, finger and keys all scrub. */
export function NightChart({ night, step, onScrub }: Props) {
  const width = night.steps.length;
  const across = ({ from, to }: Stretch) => ({ x: from * width, width: (to - from) * width });
  const clock = night.steps[step]?.clock;
  return (
    <div class="night">
      <div class="plot">
        <svg viewBox={`0 ${-TOP_DEG} ${width} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
          {night.bands.map((band) => (
            <rect
              key={band.key + band.from}
              class={band.key}
              {...across(band)}
              y={-TOP_DEG}
              height={HEIGHT}
            />
          ))}
          {GRID_DEG.map((altitude) => (
            <path key={altitude} class="grid" d={`M0 ${-altitude}H${width}`} />
          ))}
          {night.curves.map(({ key, alt_deg }) => (
            <polyline
              key={key}
              class={key}
              points={alt_deg.map((altitude, at) => `${at},${-altitude}`).join(" ")}
            />
          ))}
          <rect class="ground" width={width} height={-BOTTOM_DEG} />
          {night.windows.map(
            (window) =>
              window.key in WINDOW_DEPTH_DEG && (
                <rect
                  key={window.key + window.from}
                  class={`window ${window.key}`}
                  {...across(window)}
                  y={WINDOW_DEPTH_DEG[window.key]}
                  height={2.5}
                />
              ),
          )}
          <path class="cursor" d={`M${step} ${-TOP_DEG}v${HEIGHT}`} />
        </svg>
        {GRID_DEG.map((altitude) => (
          <span
            key={altitude}
            class="altitude"
            style={{ top: percent((TOP_DEG - altitude) / HEIGHT) }}
            aria-hidden
          >
            {altitude}°
          </span>
        ))}
        <input
          type="range"
          aria-label="Time of the night"
          aria-valuetext={clock}
          max={width - 1}
          value={step}
          onInput={({ currentTarget }) => onScrub(currentTarget.valueAsNumber)}
        />
      </div>
      <div class="hours" aria-hidden>
        {night.steps.map(
          (one, at) =>
            isLabelled(one.clock) &&
            at > width * 0.04 &&
            at < width * 0.96 && (
              <span key={one.utc} style={{ left: percent(at / width) }}>
                {one.clock}
              </span>
            ),
        )}
      </div>
      <ul class="legend" aria-label={`Altitudes at ${clock}`}>
        {night.curves.map(({ key, name, alt_deg }) => (
          <li key={key} class={key}>
            {name} <b>{String(Math.round(alt_deg[step] ?? 0)).replace("-", "−")}°</b>
          </li>
        ))}
      </ul>
    </div>
  );
}
