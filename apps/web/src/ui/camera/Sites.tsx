import type { Match } from "@engine/commands";
import { LocateFixed } from "lucide-preact";
import { session } from "../../app/current";
import { attempt } from "../../app/session";
import { Button } from "../controls";
import { Finder } from "../Finder";
import { capital } from "../format";

const SITES = ["summit", "basin", "shore", "steepest", "corner", "pole"];

const REFUSALS: Record<number, string> = {
  1: "This browser would not give your location. Allow it for this site, or search for a city",
};

async function standAtMyLocation(): Promise<void> {
  const { coords } = await new Promise<GeolocationPosition>((resolve, reject) =>
    navigator.geolocation.getCurrentPosition(
      resolve,
      ({ code }) => {
        reject(new Error(REFUSALS[code] ?? "Your location could not be found. Search for a city instead"));
      },
      { timeout: 20_000 },
    ),
  );
  // To about a kilometre, since the place goes into links that people share.
  const site = `${coords.latitude.toFixed(2)},${coords.longitude.toFixed(2)}`;
  await session.stand(site, { at: "Earth", zone: "auto" });
}

/** The ways down to the ground. */
export function Sites() {
  const stand = (choice: Match | string) =>
    typeof choice === "string" ? session.stand(choice) : session.goTo(choice);
  return (
    <>
      <Finder label="Site" placeholder="A city, or latitude and longitude" among="cities" onChoose={stand} />
      <fieldset class="chips of-6" aria-label="Sites">
        {SITES.map((site) => (
          <Button key={site} onClick={() => attempt(stand(site))}>
            {capital(site)}
          </Button>
        ))}
      </fieldset>
      <Button icon={LocateFixed} onClick={() => attempt(standAtMyLocation())}>
        My location
      </Button>
    </>
  );
}
