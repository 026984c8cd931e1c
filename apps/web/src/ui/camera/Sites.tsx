import type { Match } from "@engine/commands";
import { LocateFixed } from "lucide-preact";
import { session } from "../../app/current";
import { attempt } from "../../app/session";
import { locate } from "../../app/watching";
import { Button } from "../controls";
import { Finder } from "../Finder";
import { capital } from "../format";

const SITES = ["summit", "basin", "shore", "steepest", "corner", "pole"];

const standAtMyLocation = async () => session.stand(await locate(), { at: "Earth", zone: "auto" });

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
