// Moving the picture's time by hand.
import { session } from "./current";

const HOUR_MS = 3_600_000;
const SIDEREAL_DAY_MS = 86_164_091;
const TIME_OF_DAY = /^\s*(\d{1,2}([:.]\d\d(:\d\d(\.\d+)?)?|\s*[ap]\.?m)|noon|midnight)\b[^-/]*$/i;
const LOCAL = /\s*\blocal( time)?\s*$/i;

export const STEPS = ["hour", "day", "sidereal day", "year"] as const;
export type Step = (typeof STEPS)[number];

/** A time of day alone is on the picture's own date. With no offset, it is on the clock that `local` says. */
export async function setTime(typed: string, local: boolean): Promise<void> {
  const { utc, local_time, zone, zone_chosen } = session.engine.call("status");
  const onSiteClock = (local || LOCAL.test(typed)) && local_time;
  const text = typed.replace(LOCAL, "");
  const time = TIME_OF_DAY.test(text) ? `${(onSiteClock || utc).split("T")[0]} ${text.trim()}` : text;
  const own = zone_chosen ? zone : "auto";
  await session.set({ time, zone: onSiteClock ? own : "UTC" });
  if (!onSiteClock) await session.set({ zone: own });
}

/** A day and a year keep the hour on the site's clock, across summer time too. A running clock runs on. */
export async function stepTime(step: Step, count: number): Promise<void> {
  session.viewport.catchUp();
  const { utc, local_time, clock_rate: rate } = session.engine.call("status");
  const onClock = step === "day" || step === "year";
  const date = new Date(((onClock && local_time) || utc).replace(/[+-]\d\d:\d\d(:\d\d)?$/, "Z"));
  if (step === "year") date.setUTCFullYear(date.getUTCFullYear() + count);
  else
    date.setTime(
      date.getTime() + count * { hour: HOUR_MS, day: 24 * HOUR_MS, "sidereal day": SIDEREAL_DAY_MS }[step],
    );
  const time = date.toISOString();
  // An hour that summer time skips or repeats is taken by the offset that the clock has now.
  const byOffset = () =>
    session.set({ time: time.replace("Z", local_time?.match(/[+-]\d\d:\d\d(:\d\d)?$/)?.[0] ?? "Z") });
  await (onClock ? setTime(time.replace("Z", ""), true).catch(byOffset) : session.set({ time }));
  await session.act("clock_rate", { rate });
}
