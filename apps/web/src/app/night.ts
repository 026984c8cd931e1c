// The night at the site, from noon to noon, for whatever shows or scrubs it.
import type { Night } from "@engine/commands";
import { useRef } from "preact/hooks";
import { useAnswer, useSession } from "./current";

/** The step that holds an instant, or undefined for one outside the night. */
export function stepAt(night: Night, utc: string): number | undefined {
  const time = Date.parse(utc);
  const step = night.steps.findLastIndex((one) => Date.parse(one.utc) <= time);
  return step >= 0 && time < Date.parse(night.end) ? step : undefined;
}

/** The night that holds the picture's time. It is asked for again only when that time leaves it. */
export function useNight(command: "plan_night" | "plan_twilights", place: string, object = "") {
  const { utc } = useSession().status;
  const shown = useRef<{ since: string; night?: Night }>({ since: utc });
  if (!shown.current.night || stepAt(shown.current.night, utc) === undefined) shown.current.since = utc;
  const answer = useAnswer(command, { question: { object } }, [place, shown.current.since]);
  shown.current.night = answer.value;
  return answer;
}
