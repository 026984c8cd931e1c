import type { Crest } from "@engine/commands";
import { useAnswer, useSession } from "../../app/current";
import { Attachment } from "../Attachment";
import { Readings, Section } from "../controls";
import { capital, degrees, grouped } from "../format";

const POINTS = ["N", "E", "S", "W"];
const LEAST_SPAN_DEG = 5;

/** All the way round from north, with its height stretched to fit. */
function Skyline({ skyline }: { skyline: Crest[] }) {
  const altitudes = skyline.map(({ alt_deg }) => alt_deg);
  const highest = Math.max(...altitudes);
  const top = 1.15 * Math.max(highest, LEAST_SPAN_DEG);
  const bottom = Math.min(0, ...altitudes) - top / 8;
  const outline = skyline.map(({ az_deg, alt_deg }) => `${az_deg},${-alt_deg}`).join(" ");
  return (
    <div class="night skyline">
      <div class="plot">
        <svg
          viewBox={`0 ${-top} 360 ${top - bottom}`}
          preserveAspectRatio="none"
          role="img"
          aria-label={`The skyline, up to ${degrees(highest)} high`}
        >
          <polygon points={`0,${-bottom} ${outline} 360,${-bottom}`} />
          <path class="grid" d="M0 0H360" />
        </svg>
        <span class="altitude" aria-hidden>
          Up to {degrees(highest)}
        </span>
      </div>
      <div class="hours" aria-hidden>
        {POINTS.map((point, quarter) => (
          <span key={point} style={{ left: `${Math.max(1.5, 25 * quarter)}%` }}>
            {point}
          </span>
        ))}
      </div>
    </div>
  );
}

/** What the site is like. `place` changes whenever the site or its horizon does. */
export function Place({ place }: { place: string }) {
  const session = useSession();
  const { latitude_deg, longitude_deg, ground_m } = session.status;
  const inputs = [place, latitude_deg, longitude_deg, ground_m];
  const { value: site, problem } = useAnswer("plan_site", { question: {} }, inputs);
  return (
    <Section title="Place">
      {site ? (
        <>
          <Readings
            rows={[
              ["Ground", `${capital(site.surface)}, ${grouped(site.elevation_m, 4)} m`],
              ["Time zone", site.zone],
              ["Night sky", `${site.skyglow_mag_arcsec2.toFixed(1)} mag/arcsec²`],
              ["Skyline", `From ${site.skyline_from}`],
            ]}
          />
          <Skyline skyline={site.skyline} />
        </>
      ) : (
        <p class={problem ? "problem" : "note"}>{problem ?? "Working it out…"}</p>
      )}
      <Attachment slot="horizon" label="Your horizon" accept=".txt,.csv,.hrz,.hor,.tsv,.dat" />
    </Section>
  );
}
