// Watching the sky from the ground: the user's own site, the wheel, and the selection.
import type { Match } from "@engine/commands";
import type { Point } from "../viewport/gestures";
import { session } from "./current";
import { offer } from "./notices";
import { onPhone, preference } from "./preferences";
import { attempt } from "./session";

const POINTER_REACH_PX = 10;
const FINGER_REACH_PX = 20;
/** A disc that fills more of the frame than this is the scenery, and a tap on it means nothing. */
const CLOSE_FILL = 0.2;
/** Zooming in on a selection this near the middle, as a share of the frame's height, follows it. */
const CENTRED = 0.04;
const LOCATING_MS = 20_000;

/** Text for the site field, or nothing before the first choice. */
export const ownSite = preference("site", "");

const REFUSALS: Record<number, string> = {
  1: "This browser would not give your location. Allow it for this site, or search for a town",
};

/** To about a kilometre, since the place goes into links that people share. */
export function locate(): Promise<string> {
  return new Promise((resolve, reject) => {
    const fail = (code = 0) =>
      reject(new Error(REFUSALS[code] ?? "Your location could not be found. Search for a town instead"));
    if (!navigator.geolocation) return fail();
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => resolve(`${coords.latitude.toFixed(2)},${coords.longitude.toFixed(2)}`),
      ({ code }) => fail(code),
      { timeout: LOCATING_MS },
    );
  });
}

/** The sky over a site at this moment. The site becomes the user's own. */
export async function watchFrom(site: string): Promise<void> {
  await session.leaveBy(["watch_sky", { fields: { at: "Earth", site, zone: "auto", time: "now" } }]);
  session.borrow(["lens.focal", "projection"]);
  if (!ownSite.value) await session.set({ "overlay.compass": true });
  ownSite.set(site);
  await session.showSelection(true);
  session.edited.emit();
}

export function zoom(factor: number, at?: Point): void {
  const { width, height } = session.viewport.size;
  const { x, y } = at ?? { x: width / 2, y: height / 2 };
  const [across, down] = session.engine.call("selection_place") ?? [Infinity, Infinity];
  const { selection, "framing.follow": followed } = session.values;
  const centred = Math.hypot(across - width / 2, down - height / 2) < CENTRED * height;
  // Through a long lens the sky's turning would carry it out of the frame in seconds.
  if (factor > 1 && centred && selection && !followed && session.selecting.value)
    attempt(session.set({ follow: selection }, true));
  session.borrow(["lens.focal", "projection"]);
  session.nudge("zoom", { factor, x, y });
}

/** What the wheel does for a factor by which it would go away. A pinch never leaves the ground. */
export function wheel(factor: number, at?: Point, pinch = false): void {
  if (session.status.arm === "ground" && (pinch || !session.afoot)) zoom(1 / factor, at);
  else session.nudge("recede", { factor });
}

export async function select(name: string): Promise<void> {
  await session.set({ selection: name });
  await session.showSelection(name !== "none");
}

/** `how` is the field that does it. */
export async function turnTo(name: string, how: "aim" | "follow" = "aim"): Promise<void> {
  await session.ease({ [how]: name, selection: name });
  session.afoot = false;
  await session.showSelection(true);
}

/** The address of what is there, unless that is the world that fills the view. */
export function pickAt(point: Point): string | undefined {
  const reach = (onPhone.value ? FINGER_REACH_PX : POINTER_REACH_PX) * session.viewport.pixelRatio;
  const address = session.engine.call("pick", { ...point, reach })?.address;
  const { subject, fill } = session.status;
  return address === subject.address && (fill ?? 1) >= CLOSE_FILL ? undefined : address;
}

/** From the ground a search turns to what it has found. From orbit it flies there. */
export async function find(choice: Match | string): Promise<void> {
  const { arm, subject } = session.status;
  const name = typeof choice === "string" ? choice : choice.address;
  const underfoot = name === subject.address || name.startsWith(`${subject.address}/f:`);
  const isSite = typeof choice !== "string" && choice.site;
  if (arm === "ground" && !isSite && !underfoot) return turnTo(name);
  await session.goTo(choice);
}

/** Beyond this phase angle less than a quarter of the disc is lit. */
const DARK_PHASE_DEG = 120;

export const showLitSide = {
  label: "Show the lit side",
  run: () => attempt(session.ease({ phase: "gibbous" })),
};

export function isNightSide(): boolean {
  const { arm, phase_deg, fill } = session.status;
  return arm === "orbit" && (phase_deg ?? 0) > DARK_PHASE_DEG && (fill ?? 0) > CLOSE_FILL / 2;
}

/** A flight keeps its angles, so it may end over the night side. */
export function offerLitSide(): void {
  if (isNightSide()) offer(`This is the night side of ${session.status.subject.name}.`, "blank", showLitSide);
}
