// The JSON that the engine gives.

export type Value = string | number | boolean;

export interface Field {
  key: string;
  type: "number" | "integer" | "switch" | "choice" | "colour" | "string";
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

export interface ViewStatus {
  subject: Named & { kind: string; landable: boolean };
  target?: Named;
  arm: "orbit" | "ground";
  range_m: number;
  altitude_m: number;
  fill: number;
  phase_deg: number;
  /** What a dolly can reach in this arm: distances in orbit, and heights on the ground. */
  lowest_m: number;
  highest_m: number;
  utc: string;
  local_time?: string;
  rate: number;
  moving: boolean;
  can_undo: boolean;
  can_redo: boolean;
  lens: Record<string, number | null>;
  readout: string;
}

export interface Picture {
  id: string;
  label: string;
  link: string;
  picture: object;
}
