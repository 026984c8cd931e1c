// The JSON that the engine gives.

export type Value = string | number | boolean;

export interface Field {
  key: string;
  type: "number" | "integer" | "switch" | "choice" | "colour" | "text";
  scope: "picture" | "viewer" | "host";
  unit?: string;
  min?: number;
  max?: number;
  log?: boolean;
  choices?: string[];
  /** The word, such as "auto", that stands for no value. */
  blank?: string;
  help: string;
}

export interface Named {
  name: string;
  address: string;
}

export interface Body extends Named {
  projected: boolean;
  has_ground: boolean;
  radius_m: number;
}

/** Null stands for a number that is infinite or does not apply. */
export interface Readings {
  subject: Body;
  target: Body | null;
  arm: "orbit" | "ground";
  range_m: number;
  altitude_m: number;
  latitude_deg: number;
  longitude_deg: number;
  floor_m: number;
  fill: number | null;
  phase_deg: number | null;
  ground_m: number | null;
  ceiling_m: number | null;
  pitch_deg: number | null;
  solar_hour: number | null;
  utc: string;
  zone: string;
  local_time: string | null;
}

/** During a journey its own readings are those of the journey's end. */
export interface ViewStatus extends Readings {
  lens: Record<string, number | null>;
  exposure: { text: string } | null;
  terrain_limited: boolean;
  clock_rate: number;
  moving: boolean;
  overlay_opacity: number;
  progress: number | null;
  on_the_way: Readings | null;
}

/** In display pixels. */
export interface Label {
  name: string;
  /** The name, and a mark if the thing is projected. */
  text: string;
  kind: string;
  left: number;
  baseline: number;
  em: number;
  leader?: { x1: number; y1: number; x2: number; y2: number };
}

export interface Aim {
  site: string;
  latitude_deg: number;
  longitude_deg: number;
  /** From the hand to the landing marker, in display pixels. */
  curve: [x: number, y: number][];
}

export interface Transport {
  available: boolean;
  reason?: string;
  armed: boolean;
  playing: boolean;
  loop: boolean;
  hour: number;
  speed: number;
  phase: string;
}

export interface Picture {
  id: string;
  label: string;
  link: string;
  picture: object;
}

export interface Match extends Named {
  kind: string;
  /** The name or designation that fitted, and the ranges of its characters (code points) that did. */
  matched: string;
  marks: [start: number, end: number][];
  projected?: boolean;
  /** Where it is, such as "Jupiter" or "8.6 ly". */
  detail?: string;
  /** Of a city: text for the `site` field. */
  site?: string;
}

/** With a text and its basis, or else the reason why there is no data. */
export interface RecordRow {
  key: string;
  label: string;
  text?: string;
  basis?: "measured" | "estimated" | "projected";
  reason?: string;
}

export interface ObjectRecord extends Named {
  projected: boolean;
  summary: string;
  names: string[];
  no_data: number;
  groups: { title: string; rows: RecordRow[] }[];
}

export interface NavigatorRow extends Named {
  kind: string;
  depth: number;
  expandable: boolean;
  expanded: boolean;
  projected: boolean;
  distance_ly?: number;
  colour?: string;
}

export interface RailStar extends Named {
  position: number;
  colour: string;
  distance_ly: number;
}

export interface SurveyRow extends Named, Record<"air" | "sea" | "rings" | "projected", boolean> {
  kind: string;
  class: string;
  spectral: string;
  distance_ly: number;
}

export interface SurveyReport {
  total: number;
  systems: number;
  matches: number;
  complete: boolean;
  nearest: SurveyRow[];
}
