// The event that the picture is of. It follows from the picture, so a link or a reload has it too.
import type { SkyEvent } from "@engine/commands";
import { useAnswer, useReading } from "./current";
import { usePlace } from "./plan";

const DAY_MS = 86_400_000;
/** An event is the picture's from this long before its first contact until as long after its last. */
const MARGIN_MS = 3_600_000;
/** At a faster warp an event is over before it could be shown. */
const FASTEST_RATE = 21_600;

const CONTACTS: Record<string, string> = {
  c1: "First contact",
  c2: "Second contact",
  c3: "Third contact",
  c4: "Last contact",
  p1: "Enters the penumbra",
  u1: "Enters the umbra",
  u2: "Totality begins",
  u3: "Totality ends",
  u4: "Leaves the umbra",
  p4: "Leaves the penumbra",
};

export interface Mark {
  title: string;
  utc: string;
  /** On the site's clock. */
  local: string;
}

/** Its contacts and its peak, in order. */
export function marksOf({ contacts, peak, local }: SkyEvent): Mark[] {
  const marks = contacts.map(({ name, utc, local }) => ({ title: CONTACTS[name] ?? name, utc, local }));
  return [...marks, { title: "Peak", utc: peak, local }].sort(
    (a, b) => Date.parse(a.utc) - Date.parse(b.utc),
  );
}

function holds({ contacts }: SkyEvent, time: number): boolean {
  const [first, last] = [contacts[0], contacts.at(-1)].map((contact) => Date.parse(contact?.utc ?? ""));
  return time > Number(first) - MARGIN_MS && time < Number(last) + MARGIN_MS;
}

/** The eclipse, transit or occultation that the followed object is in at the picture's time, if any. */
export function useOpenEvent(): SkyEvent | undefined {
  const place = usePlace();
  const object = useReading(({ values, status }) =>
    Math.abs(status.clock_rate) > FASTEST_RATE ? "" : values["framing.follow"],
  );
  const time = useReading(({ status }) => (object ? Date.parse(status.utc) : 0));
  const from = `@${((Math.floor(time / DAY_MS) - 1) * DAY_MS) / 1000}`;
  const question = { object, kind: "eclipse, transit, occultation", from, days: 3 };
  const command = place && object ? "plan_events" : undefined;
  const { value } = useAnswer(command, { question, anywhere: false }, [place]);
  return value?.find((event) => holds(event, time));
}
