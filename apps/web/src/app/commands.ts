import type { Call } from "../engine/engine";
import { listenForGestures, type Point } from "../viewport/gestures";
import { Cell } from "./cell";
import { session } from "./current";
import { listenForKeys } from "./keyboard";
import type { Action } from "./keys";
import { correctCompass, pointing } from "./pointing";
import { attempt, easing } from "./session";
import { pickAt, select, wheel } from "./watching";

/** The steps of time warp, in seconds a second. */
const RATES = [1, 10, 60, 600, 3600, 21_600, 86_400, 864_000, 8_640_000, 31_557_600];
const LADDER = [...RATES.map((rate) => -rate).reverse(), ...RATES];
const ARROW_HEIGHTS_PER_S = 0.5;
const DOLLY_PER_S = 3;

export const interfaceHidden = new Cell(false);

let resumeRate = 1;

export const setRate = (rate: number): void => attempt(session.act("clock_rate", { rate }));

export function togglePause(): void {
  const { armed, playing } = session.engine.call("transport");
  if (armed) {
    attempt(session.act("transport_play", { playing: !playing }));
    return;
  }
  const rate = session.status.clock_rate;
  resumeRate = rate || resumeRate;
  setRate(rate ? 0 : resumeRate);
}

export function warp(direction: 1 | -1): void {
  const rate = session.status.clock_rate;
  const next = direction > 0 ? LADDER.find((step) => step > rate) : LADDER.findLast((step) => step < rate);
  setRate(next ?? rate);
}

export const goHome = (): void => attempt(session.flyTo("Earth"));

export function frameSubject(): void {
  const call: Call = ["frame", { seconds: easing() }];
  attempt(session.status.arm === "ground" ? session.leaveBy(call) : session.act(...call));
}

const PRESSES: Partial<Record<Action, () => void>> = {
  frame: frameSubject,
  home: goHome,
  look: () => session.looking.set(!session.looking.value),
  pause: togglePause,
  slower: () => warp(-1),
  faster: () => warp(1),
  hide: () => interfaceHidden.set(!interfaceHidden.value),
  search: () => document.querySelector<HTMLElement>("#name-box")?.focus(),
};

const dragCommand = () => (session.looking.value ? "look" : "drag");

let walking = false;

export function walkBy(keys: Record<"ahead" | "right" | "up", number>, fast = false): void {
  const wanted = session.status.arm === "ground" && Object.values(keys).some(Boolean);
  if (wanted || walking) {
    session.viewport.catchUp();
    session.nudge("walk", { ...keys, fast });
  }
  walking = wanted;
  session.afoot ||= wanted;
}

function holdKeys(): (held: ReadonlySet<Action>) => void {
  let request = 0;
  return (held) => {
    const axis = (less: Action, more: Action) => Number(held.has(more)) - Number(held.has(less));
    const [x, y, away] = [
      axis("turnLeft", "turnRight"),
      axis("turnUp", "turnDown"),
      axis("closer", "farther"),
    ];
    walkBy(
      { ahead: axis("back", "forward"), right: axis("left", "right"), up: axis("sink", "rise") },
      held.has("fast"),
    );
    let last = performance.now() - 16;
    const step = () => {
      const seconds = Math.min(0.1, (performance.now() - last) / 1000);
      last = performance.now();
      // The camera moves the way of the arrow, so the picture is dragged the other way.
      const pixels =
        -seconds * ARROW_HEIGHTS_PER_S * session.viewport.canvas.clientHeight * session.viewport.pixelRatio;
      if (x || y) session.nudge(dragCommand(), { x: x * pixels, y: y * pixels });
      if (away) wheel(DOLLY_PER_S ** (away * seconds));
      request = requestAnimationFrame(step);
    };
    cancelAnimationFrame(request);
    if (x || y || away) step();
  };
}

function tap(point: Point, twice: boolean): void {
  const address = pickAt(point);
  if (twice && address && session.status.arm === "orbit") attempt(session.flyTo(address));
  else if (address || session.values.selection) attempt(select(address ?? "none"));
  interfaceHidden.set(false);
}

function stepBack(event: KeyboardEvent): void {
  if (event.key !== "Escape" || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (interfaceHidden.value) interfaceHidden.set(false);
  else if (session.selecting.value && event.target === session.viewport.canvas) attempt(select("none"));
}

export function listenForInput(): void {
  session.opened.listen(() => {
    resumeRate = 1;
  });
  listenForKeys({ pressed: (action) => PRESSES[action]?.(), held: holdKeys() });
  listenForGestures(session.viewport, {
    drag: (by) => (pointing.value ? correctCompass(by.x) : session.nudge(dragCommand(), by)),
    look: (by) => session.nudge("look", by),
    dolly: wheel,
    tap,
  });
  addEventListener("keydown", stepBack);
}
