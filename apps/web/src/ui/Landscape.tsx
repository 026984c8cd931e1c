import { Mountain, X } from "lucide-preact";
import { useCell } from "../app/cell";
import { session, useReading } from "../app/current";
import {
  addOwnHeights,
  allowServices,
  answer,
  askable,
  isUnanswered,
  ownHeights,
  policy,
  removeOwnHeights,
  whoIsAsked,
} from "../app/landscape";
import { attempt } from "../app/session";
import { Button, FileButton, IconButton, Readings, Row, Section, Switch } from "./controls";

const TITLE = "Load the real landscape";
const WHAT_THEY_LEARN = "They learn your IP address, this site's, and the places that you look at.";

const listed = (names: string[]) => new Intl.ListFormat("en-GB").format(names);

/** Over the picture, where it shows invented ground on the Earth, until the user has answered. */
export function LandscapeOffer() {
  useCell(answer);
  const shown = useReading(
    ({ engine, status }) => isUnanswered() && !status.moving && engine.call("invents_ground"),
  );
  if (!shown || policy.value.served?.tiles || !askable.some(({ group }) => group === "terrain")) return null;
  return (
    <div class="foot-line">
      <section class="landscape-offer" aria-label="The real landscape">
        <p>
          These hills are invented. For real data this page would ask{" "}
          {listed(whoIsAsked().map(({ owner }) => owner))}. {WHAT_THEY_LEARN}
        </p>
        <div class="buttons">
          <Button primary icon={Mountain} onClick={() => allowServices(true)}>
            {TITLE}
          </Button>
          <Button onClick={() => allowServices(false)}>No thanks</Button>
        </div>
      </section>
    </div>
  );
}

export function Credit() {
  const credit = useReading(({ engine }) => engine.host.services.any && engine.call("credit"));
  return credit ? <p class="credit">{credit.replaceAll("(c)", "©")}</p> : null;
}

export function LandscapeSection() {
  const { online } = useCell(policy);
  const names = useCell(ownHeights).map(({ name }) => name);
  return (
    <Section title="Landscape">
      {askable.length > 0 && (
        <>
          <Switch label={TITLE} checked={online} onChange={allowServices} />
          <Readings rows={whoIsAsked().map(({ owner, hosts, gives }) => [owner, `${gives} (${hosts})`])} />
          <p class="note">{WHAT_THEY_LEARN} Turning it off removes what was fetched.</p>
        </>
      )}
      <Row label="Own heights">
        <FileButton
          accept=".hgt,.tif,.tiff,.zip,.gz"
          multiple
          onFile={(file) => attempt(addOwnHeights(session, file))}
        >
          <span>{names.join(", ") || "Choose .hgt or GeoTIFF"}</span>
        </FileButton>
        {names.length > 0 && (
          <IconButton icon={X} label="Remove the heights" onClick={() => removeOwnHeights(session)} />
        )}
      </Row>
    </Section>
  );
}
