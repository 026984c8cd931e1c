// How numbers are written. The units' sizes are their definitions.

const LENGTHS: [metres: number, name: string, from: number][] = [
  [9_460_730_472_580_800, "ly", 0.1],
  [149_597_870_700, "au", 0.1],
  [1000, "km", 1],
  [1, "m", 0],
];

/** To about `digits` figures, in a form that the engine reads back. */
export function plain(value: number, digits = 3): string {
  if (Math.abs(value) >= 10 ** digits && Math.abs(value) < 1e8) return String(Math.round(value));
  const rounded = Number(value.toPrecision(digits));
  return Math.abs(rounded) >= 1e8 ? rounded.toExponential() : String(rounded);
}

/** The same for reading only, with thousands marked. */
export function grouped(value: number, digits = 3): string {
  return Number(plain(value, digits)).toLocaleString("en", { maximumFractionDigits: 9 }).replace("-", "−");
}

/** The way back: the page marks thousands with commas, so that is what they mean in its boxes. */
export const ungrouped = (text: string): string =>
  text.replace(/(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])/, (number) => number.replaceAll(",", ""));

/** The engine gives null for infinity. */
export function length(metres: number | null | undefined, write = grouped): string {
  if (metres == null) return "∞";
  const [size, name] = LENGTHS.find(([size, , from]) => Math.abs(metres) >= size * from) ?? [1, "m"];
  return `${write(metres / size)} ${name}`;
}

export const degrees = (value: number | null | undefined): string => `${grouped(value ?? 0)}°`;

export function place(latitude: number, longitude: number, decimals: number): string {
  const bearing = (angle: number, sides: string) =>
    `${Math.abs(angle).toFixed(decimals)}° ${sides[angle < 0 ? 1 : 0]}`;
  return `${bearing(latitude, "NS")}, ${bearing(longitude, "EW")}`.replaceAll(" ", "\u00a0");
}

export function shutter(seconds: number): string {
  return seconds < 0.3 ? `1/${plain(1 / seconds, 2)}` : plain(seconds);
}

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** "2025-03-08 20:30:00", from ISO 8601. */
export const clockText = (iso: string): string =>
  iso.replace("T", " ").replace(/(\.\d+)?(Z|[+-]\d\d:\d\d(:\d\d)?)$/, "");

export function hourText(hour: number): string {
  const minutes = Math.floor(hour * 60);
  return [Math.floor(minutes / 60) % 24, minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

const SPANS: [seconds: number, name: string][] = [
  [31_557_600, "yr"],
  [86_400, "d"],
  [3600, "h"],
  [60, "min"],
  [1, "s"],
];

export function rateText(rate: number): string {
  if (rate === 0) return "Paused";
  if (rate === 1) return "Real time";
  const [size, name] = SPANS.find(([size]) => Math.abs(rate) >= size) ?? [1, "s"];
  return `${grouped(rate / size)} ${name}/s`;
}
