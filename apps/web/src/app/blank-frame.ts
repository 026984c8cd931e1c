// A picture that is all white or all black says why, and offers a cure.
import { frameSubject } from "./commands";
import { session } from "./current";
import { dismiss, type Notice, offer } from "./notices";
import { attempt } from "./session";
import { isNightSide, offerLitSide, showLitSide, zoom } from "./watching";

/** Of the histogram's 64 quarter stops, from 14 under white: the first that shows, and the first that is white. */
const FIRST_SEEN_BIN = 22;
const FIRST_WHITE_BIN = 55;
const NARROW_FOV_DEG = 10;
const WIDE_FOV_DEG = 60;

const total = (shares: number[]) => shares.reduce((sum, share) => sum + share, 0);

function blankness(): "white" | "black" | undefined {
  const shares = session.engine.call("histogram");
  if (total(shares.slice(FIRST_WHITE_BIN)) > 0.98) return "white";
  return total(shares) > 0 && total(shares.slice(FIRST_SEEN_BIN)) === 0 ? "black" : undefined;
}

function explain(blank: "white" | "black"): [why: string, NonNullable<Notice["remedy"]>] {
  const { status, values } = session;
  const fov = status.lens.fov_deg ?? WIDE_FOV_DEG;
  const cure = (label: string, work: () => Promise<void>) => ({ label, run: () => attempt(work()) });
  if (blank === "black" && isNightSide())
    return [`this is the night side of ${status.subject.name}`, showLitSide];
  if (values["processing.mode"] !== "enhanced")
    return [
      `the camera's exposure is too ${blank === "white" ? "bright" : "dark"} for this view`,
      cure("Expose it for me", () => session.set({ "processing.mode": "enhanced" })),
    ];
  if (status.arm === "ground" && (status.pitch_deg ?? 0) < -fov / 2)
    return ["the camera faces the ground", cure("Look up", () => session.ease({ pitch: fov / 3 }))];
  if (fov < NARROW_FOV_DEG)
    return [
      `${blank === "white" ? "something bright fills" : "nothing bright is in"} this narrow field`,
      { label: "Zoom out", run: () => zoom(fov / WIDE_FOV_DEG) },
    ];
  return [
    blank === "white" ? "the camera is too near something bright" : "nothing in view is lit",
    { label: `Show all of ${status.subject.name}`, run: frameSubject },
  ];
}

export function watchForBlankFrames(): void {
  session.viewport.rested.listen(() => {
    const blank = session.values["display.view"] === "auto" ? blankness() : undefined;
    if (!blank) return;
    const [why, remedy] = explain(blank);
    offer(`The picture is all ${blank}: ${why}.`, "blank", remedy);
  });
  session.edited.listen(() => dismiss("blank"));
  session.travelled.listen(() => dismiss("blank"));
  session.opened.listen(() => dismiss("blank"));
  session.flown.listen(offerLitSide);
}
