const formats = new Map<string, Intl.DateTimeFormat>();
const FARTHEST_DATE_MS = 8.64e15;

/** Seconds east of UTC in an IANA zone at a Unix time, or NaN if there is no such zone. */
export function zoneOffset(zone: string, unixS: number): number {
  let format = formats.get(zone);
  try {
    format ??= new Intl.DateTimeFormat("en-US", { timeZone: zone, timeZoneName: "longOffset" });
  } catch {
    return Number.NaN;
  }
  formats.set(zone, format);
  const date = Math.max(-FARTHEST_DATE_MS, Math.min(FARTHEST_DATE_MS, unixS * 1000));
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /GMT([+\-−])(\d+):(\d+)(?::(\d+))?/.exec(format.format(date)) ?? [];
  return (sign && sign !== "+" ? -1 : 1) * (+hours * 3600 + +minutes * 60 + +seconds);
}
