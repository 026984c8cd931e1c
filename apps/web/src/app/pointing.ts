// A phone that is held up to the sky turns the view with it.
import { Cell } from "./cell";
import { session } from "./current";
import { tell } from "./notices";

const PATIENCE_MS = 2500;
/** Sensors shake, so the view follows them with this lag. */
const LAG_MS = 90;
const AT_REST_DEG = 0.15;
const BY_HAND = "Drag the sky to look around instead";

/** Safari's, which asks first and has a compass of its own. */
type Asking = { requestPermission?(): Promise<string> };
type Reading = DeviceOrientationEvent & { webkitCompassHeading?: number };

export const pointing = new Cell(false);

let listening = new AbortController();
let angles: { alpha: number; beta: number; gamma: number } | undefined;
/** Added to the sensor's turn about the vertical: Safari's compass, and the user's own correction. */
let north: number | undefined;
let correction = 0;
let turnUntil = 0;

function take({ alpha, beta, gamma, webkitCompassHeading: compass }: Reading): void {
  if (alpha === null || beta === null || gamma === null) return;
  // That compass is of the phone's top edge, so it means most when the phone is nearly flat.
  if (compass !== undefined && compass >= 0 && (north === undefined || Math.abs(beta) < 45))
    north = -compass - alpha;
  const moved =
    !angles || Math.hypot(alpha - angles.alpha, beta - angles.beta, gamma - angles.gamma) > AT_REST_DEG;
  if (!moved) return;
  angles = { alpha, beta, gamma };
  keepTurning();
}

function keepTurning(): void {
  const idle = !turnUntil;
  turnUntil = performance.now() + 8 * LAG_MS;
  if (idle) turn(performance.now() - LAG_MS);
}

function turn(last: number): void {
  const now = performance.now();
  if (!pointing.value || !angles) {
    turnUntil = 0;
    return;
  }
  const share = now > turnUntil ? 1 : 1 - Math.exp((last - now) / LAG_MS);
  const alpha = angles.alpha + (north ?? 0) + correction;
  session.nudge("point", { ...angles, alpha, screen: screen.orientation?.angle ?? 0, share });
  if (share < 1) requestAnimationFrame(() => turn(now));
  else turnUntil = 0;
}

/** A drag across the sky, in the engine's pixels, turns the compass so that the stars move with the finger. */
export function correctCompass(across: number): void {
  correction += (across / (session.status.lens.pixels_per_radian ?? 1)) * (180 / Math.PI);
  keepTurning();
}

function stop(): void {
  listening.abort();
  angles = undefined;
  pointing.set(false);
}

export async function stopPointing(): Promise<void> {
  if (!pointing.value) return;
  stop();
  await session.ease({ roll: 0 });
}

export async function startPointing(): Promise<void> {
  const asking = globalThis.DeviceOrientationEvent as Asking | undefined;
  if (!asking) throw new Error(`This browser gives no sense of direction here; it needs HTTPS. ${BY_HAND}`);
  if ((await asking.requestPermission?.().catch(() => "denied")) === "denied")
    throw new Error(`This browser was refused the motion sensors. Allow them for this site. ${BY_HAND}`);
  listening = new AbortController();
  const { signal } = listening;
  pointing.set(true);
  let absolute = false;
  addEventListener(
    "deviceorientationabsolute",
    (event) => {
      absolute ||= event.alpha !== null;
      take(event);
    },
    { signal },
  );
  addEventListener("deviceorientation", (event) => absolute || take(event), { signal });
  screen.orientation?.addEventListener("change", keepTurning, { signal });
  const unlisten = session.changed.listen(() => session.status.arm === "ground" || stop());
  signal.addEventListener("abort", unlisten);
  const unlistenTravel = session.travelled.listen(stop);
  signal.addEventListener("abort", unlistenTravel);
  await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS / 5));
  if (!angles) await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  if (signal.aborted) return;
  if (angles)
    return tell("Hold the phone up to the sky. If the compass is off, drag sideways until the stars match.");
  stop();
  throw new Error(`This device gives no sense of direction. ${BY_HAND}`);
}
