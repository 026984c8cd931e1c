// The planner's JSON, as far as the panel reads it.

/** Its ends are shares of the night's length, and again as clock times. */
export interface Stretch {
  key: string;
  from: number;
  to: number;
  start: string;
  end: string;
}

export interface Curve {
  key: string;
  name: string;
  /** One for each step, and one for the night's end. */
  alt_deg: number[];
}

/** From noon to noon. */
export interface Night {
  date: string;
  previous: string;
  next: string;
  end: string;
  zone: string;
  moon_phase: string;
  moon_illuminated: number;
  steps: { utc: string; clock: string }[];
  curves: Curve[];
  bands: Stretch[];
  windows: Stretch[];
  moments: { key: string; title: string; clock: string; link: string }[];
}

export interface SkyEvent {
  title: string;
  summary: string;
  best_local: string;
  lat_deg: number;
  lon_deg: number;
  place_is_greatest: boolean;
  link: string;
}

/** The step that holds an instant, or undefined for one outside the night. */
export function stepAt(night: Night, utc: string): number | undefined {
  const time = Date.parse(utc);
  const step = night.steps.findLastIndex((one) => Date.parse(one.utc) <= time);
  return step >= 0 && time < Date.parse(night.end) ? step : undefined;
}
