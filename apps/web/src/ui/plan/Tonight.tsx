import type { Showpiece } from "@engine/commands";
import { useAnswer, useReading } from "../../app/current";
import { openPlanned, usePlace } from "../../app/plan";
import { attempt } from "../../app/session";
import "../../styles/plan.css";
import { capital, clockText } from "../format";

const HOUR_MS = 3_600_000;
/** At a faster warp a night is over before its list could be read. */
const FASTEST_RATE = 3600;
const POINTS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
const AIDS = { eye: "", binoculars: "with binoculars", telescope: "with a telescope" };

/** The time that the list was asked for, and when its last sight ends. It outlives the component. */
const asked = { time: "", until: 0 };

/** What is worth seeing where the camera stands. The list stays put while the picture is in its night, so
 * opening a late sight drops no early one. It asks nothing off the Earth's ground. */
export function useTonight() {
  const place = usePlace();
  const time = useReading(({ status: { utc, clock_rate } }) => {
    const now = Date.parse(utc);
    const isInside = now > Date.parse(asked.time) - HOUR_MS && now <= asked.until;
    if (!asked.time || (!isInside && Math.abs(clock_rate) <= FASTEST_RATE))
      Object.assign(asked, { time: utc, until: now + HOUR_MS });
    return asked.time;
  });
  const answer = useAnswer(place ? "plan_tonight" : undefined, { question: { time } }, [place]);
  if (!answer.waiting)
    asked.until = Math.max(
      Date.parse(time) + HOUR_MS,
      ...(answer.value ?? []).map(({ until }) => Date.parse(until)),
    );
  return answer;
}

function ShowpieceRow({ piece, onOpen }: { piece: Showpiece; onOpen(): void }) {
  const { summary, aid, alt_deg, az_deg } = piece;
  const where =
    alt_deg > 80 ? "overhead" : `${Math.round(alt_deg)}° up in the ${POINTS[Math.round(az_deg / 45) % 8]}`;
  return (
    <li>
      <button type="button" onClick={onOpen}>
        <span>{piece.name}</span>{" "}
        <time class="note">{clockText(piece.best_local).split(" ")[1]?.slice(0, 5)}</time>
        <span class="note detail">{capital([summary, where, AIDS[aid]].filter(Boolean).join(" · "))}</span>
      </button>
    </li>
  );
}

interface Props {
  /** How many to list; by default all. */
  most?: number;
  /** Called once one of them has been opened. */
  onOpened?(piece: Showpiece): void;
}

/** Tonight's best sights from where the camera stands, each a tap from its picture. It can be mounted anywhere. */
export function Tonight({ most, onOpened }: Props) {
  const { value, problem, waiting } = useTonight();
  const pieces = waiting ? undefined : value;
  const first = pieces?.[0];
  const about = first
    ? `The night of ${first.date}, best first. Times are in ${first.zone.replaceAll("_", " ")}.`
    : pieces
      ? "The sky does not get dark enough here tonight."
      : "Choose a place on the Earth to see its night.";
  const open = (piece: Showpiece) => attempt(openPlanned(piece).then(() => onOpened?.(piece)));
  return (
    <>
      <p class={problem ? "problem" : "note"} role="status">
        {problem ?? (waiting ? "Working it out…" : about)}
      </p>
      <ul class="plan-list" aria-label="Worth seeing tonight">
        {pieces?.slice(0, most).map((piece) => (
          <ShowpieceRow key={piece.link} piece={piece} onOpen={() => open(piece)} />
        ))}
      </ul>
    </>
  );
}
