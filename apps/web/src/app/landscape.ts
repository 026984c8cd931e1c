// Whether the page may ask other hosts for the real landscape, and the user's own heights.
import type { Service } from "@engine/commands";
import { addHeights, forgetHeights, type HeightFile } from "../engine/heights";
import { forgetKept } from "../engine/service-cache";
import type { Policy } from "../engine/services";
import { Cell } from "./cell";
import { dismiss, offer, tell } from "./notices";
import { preference } from "./preferences";
import type { Session } from "./session";
import { siteRoot } from "./site";
import { Stored } from "./storage";

/** The user's answer: the hosts that they were told of and allowed, "no", or "" until they give one. */
export const answer = preference<string>("landscape", "");

/** For this page's engine and its workers'. */
export const policy = new Cell<Policy>({ online: false });
export const ownHeights = new Cell<HeightFile[]>([]);
/** Changes when the engine's ground may have, so that answers are asked for again. */
export const groundEdition = new Cell(0);

/** Those that the page would ask itself. */
export let askable: Service[] = [];

const hostOf = ({ address }: Service) => new URL(policy.value.mirror ?? address).host;
const hosts = () => [...new Set(askable.map(hostOf))].sort();

/** A yes holds for the hosts that it was given for: a later edition that asks another must ask the user again. */
const isAllowed = () => askable.length > 0 && hosts().every((host) => answer.value.split(" ").includes(host));

export const isUnanswered = (): boolean => answer.value !== "no" && !isAllowed();

export function allowServices(allowed: boolean): void {
  answer.set(allowed ? hosts().join(" ") : "no");
}

/** Each owner, with its hosts and what it gives. */
export function whoIsAsked(): { owner: string; hosts: string; gives: string }[] {
  return [...new Set(askable.map(({ owner }) => owner))].map((owner) => {
    const own = askable.filter((service) => service.owner === owner);
    const list = (words: string[]) => [...new Set(words)].join(", ");
    return { owner, hosts: list(own.map(hostOf)), gives: list(own.map(({ gives }) => gives)) };
  });
}

/** What the page's own server has to offer. A plain web server has only the empty file. */
export async function askOwnServer(): Promise<Partial<Policy>> {
  try {
    const options = { headers: { "X-Earthshine": "1" }, signal: AbortSignal.timeout(20_000) };
    const { served, mirror } = await (await fetch(new URL("services.json", siteRoot), options)).json();
    return { served, mirror: mirror?.replace(/\/$/, ""), relay: new URL("services/", siteRoot).href };
  } catch {
    return {};
  }
}

function groundChanged(session: Session): void {
  session.viewport.changed();
  groundEdition.set(groundEdition.value + 1);
}

export function beginLandscape(session: Session, server: Partial<Policy>): void {
  const { engine } = session;
  const apply = () => {
    const online = isAllowed();
    if (policy.value.online && !online) void forgetKept();
    policy.set({ ...server, online });
    engine.useServices(policy.value);
    dismiss("services");
    groundChanged(session);
  };
  policy.set({ ...server, online: false });
  askable = engine
    .call("services")
    .filter(({ id, address, tiles }) => tiles && address && server.served?.[id] !== "all");
  apply();
  answer.listen(apply);
  const stored = new Stored<string>("landscape");
  addEventListener("storage", ({ key }) => {
    if (key === stored.key || key === null) answer.set(String(stored.read() ?? ""));
  });
  engine.host.services.failed.listen((message) =>
    offer(message, "services", { label: "Try again", run: apply }),
  );
}

export async function addOwnHeights(session: Session, file: File): Promise<void> {
  const { unpackHeights } = await import("../heights/unpack");
  for (const heights of await unpackHeights(file, (message) => tell(message, "warning"))) {
    addHeights(session.engine, heights);
    ownHeights.set([
      ...ownHeights.value.filter(({ name }) => name !== heights.name || heights.raster),
      heights,
    ]);
    groundChanged(session);
    session.edited.emit();
  }
}

export function removeOwnHeights(session: Session): void {
  forgetHeights(session.engine);
  ownHeights.set([]);
  groundChanged(session);
  session.edited.emit();
}
