import type { RailStar } from "@engine/commands";
import { useState } from "preact/hooks";
import { session } from "../../app/current";
import { attempt } from "../../app/session";
import { grouped } from "../format";

/** Neighbours take turns among these heights, so that stars at much the same distance stay apart. */
const LANES_PX = [14, 6, 22];
const LANE_OF = (index: number) => LANES_PX[index % LANES_PX.length] ?? 0;

function nearestTo({ clientX, clientY, currentTarget }: MouseEvent, stars: RailStar[]): number {
  const { left, top, width } = (currentTarget as Element).getBoundingClientRect();
  const gaps = stars.map(({ position }, at) =>
    Math.hypot(left + position * width - clientX, top + LANE_OF(at) - clientY),
  );
  return gaps.indexOf(Math.min(...gaps));
}

/** The real stars round about, by distance. It is one stop for the keyboard: arrows choose and Enter flies. */
export function Rail({ stars, radius }: { stars: RailStar[]; radius: number }) {
  const [lit, setLit] = useState(-1);
  const star = stars[lit];
  const caption = star && `${star.name}, ${grouped(star.distance_ly)} ly`;
  const fly = (to?: RailStar) => to && attempt(session.flyTo(to.address));
  const onKeyDown = ({ key }: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0;
    if (step) setLit(Math.max(0, Math.min(stars.length - 1, lit + step)));
    if (key === "Enter") fly(star);
  };
  return (
    <figure class="rail">
      <div
        role="slider"
        tabIndex={0}
        aria-label="Neighbourhood"
        aria-valuenow={Math.max(lit, 0)}
        aria-valuemax={stars.length - 1}
        aria-valuetext={caption}
        onPointerMove={(event) => setLit(nearestTo(event, stars))}
        onPointerLeave={() => setLit(-1)}
        onBlur={() => setLit(-1)}
        onClick={(event) => fly(stars[nearestTo(event, stars)])}
        onKeyDown={onKeyDown}
      >
        {stars.map(({ address, position, colour }, at) => (
          <i
            key={address}
            class={at === lit ? "lit" : undefined}
            style={{ left: `${100 * position}%`, top: LANE_OF(at), background: colour }}
          />
        ))}
      </div>
      <figcaption class="note">
        <span>0</span>
        <span class={caption && "lit"}>{caption ?? `${grouped(radius / 4)} ly`}</span>
        <span>{radius} ly</span>
      </figcaption>
    </figure>
  );
}
