import { LocateFixed } from "lucide-preact";
import { session, useSession } from "../../app/current";
import { attempt } from "../../app/session";
import { Button, Entry, Row } from "../controls";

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
  await session.stand(site, { at: "Earth", zone: Intl.DateTimeFormat().resolvedOptions().timeZone });
}

/** The ways down to the ground. */
export function Sites() {
  useSession();
  return (
    <>
      <Row label="Site">
        <Entry label="Site" value="" onCommit={(site) => session.stand(site)} />
      </Row>
      <Button icon={LocateFixed} onClick={() => attempt(standAtMyLocation())}>
        My location
      </Button>
    </>
  );
}
