// The user's own orbit files, and today's satellites. They last for the visit.
import { addElements, type Elements } from "../engine/elements";
import { ServiceError, ServiceLine } from "../engine/service-line";
import { Cell } from "./cell";
import { session } from "./current";
import { groundEdition, policy } from "./landscape";

const MOST_BYTES = 256e6;

export const ownElements = new Cell<Elements[]>([]);

async function add(elements: Elements): Promise<void> {
  await addElements(session.engine, elements);
  ownElements.set([
    ...ownElements.value.filter(({ kind, name }) => kind !== elements.kind || name !== elements.name),
    elements,
  ]);
  groundEdition.set(groundEdition.value + 1);
  await session.act("values");
}

export async function addElementsFile(kind: Elements["kind"], file: File): Promise<void> {
  if (!file.size || file.size > MOST_BYTES) throw new Error(`${file.name} is empty or over 256 MB`);
  await add({ kind, name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
}

/** Asked for by a button that names who is asked, so it needs no other consent. */
export async function fetchSatellites(): Promise<void> {
  const service = session.engine.call("services").find(({ group }) => group === "satellites");
  if (!service) return;
  const { served, relay, mirror } = policy.value;
  const relayed = served?.[service.id] === "all";
  const path = `${service.id}/{key}`;
  const line = new ServiceLine(
    service,
    relayed ? relay + path : mirror ? `${mirror}/${path}` : service.address,
    relayed,
  );
  const digest = async (answer: ArrayBuffer) => {
    const bytes = new Uint8Array(answer);
    const fault = session.engine.host.services.faultOf(service.id, bytes);
    if (fault) throw new ServiceError(`its answer is garbled: ${fault}`);
    return bytes;
  };
  const bytes = await line
    .get("visual", digest, () => true)
    .catch((error: Error) => {
      throw new Error(
        `Cannot get the satellites from ${service.owner}: ${error.message}. You can choose a file of them instead`,
      );
    });
  if (bytes?.length) await add({ kind: "satellites", name: "", bytes });
}
