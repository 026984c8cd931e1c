import type { Viewport } from "./viewport";

export const TAP_SLOP_PX = 5;
const DOUBLE_TAP_MS = 350;
const DOLLY_PER_WHEEL_PX = 0.0015;
/** Browsers report a trackpad's pinch as a wheel with Ctrl held, in much smaller steps. */
const DOLLY_PER_PINCH_PX = 0.01;
const WHEEL_UNIT_PX = [1, 33, 400];

export interface Point {
  x: number;
  y: number;
}

/** Positions and movements are in the engine's display pixels. */
export interface Gestures {
  drag(by: Point): void;
  look(by: Point): void;
  dolly(factor: number, at: Point, pinch: boolean): void;
  tap(at: Point, twice: boolean): void;
}

/** `box` spares a drag from measuring the page again at every move. */
export function viewportPoint(
  viewport: Viewport,
  event: { clientX: number; clientY: number },
  box = viewport.canvas.getBoundingClientRect(),
): Point {
  const { left, top } = box;
  return { x: (event.clientX - left) * viewport.pixelRatio, y: (event.clientY - top) * viewport.pixelRatio };
}

const between = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** Turns the mouse, pens and fingers on the canvas into gestures. */
export function listenForGestures(viewport: Viewport, gestures: Gestures): void {
  const { canvas } = viewport;
  const pointers = new Map<number, Point>();
  let mayBeTap = false;
  let secondary = false;
  let box = new DOMRect();
  let lastTap = { x: 0, y: 0, at: -Infinity };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    canvas.focus({ preventScroll: true });
    box = canvas.getBoundingClientRect();
    pointers.set(event.pointerId, viewportPoint(viewport, event, box));
    secondary = event.button === 2;
    mayBeTap = pointers.size === 1 && event.button === 0;
  });

  canvas.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    const to = viewportPoint(viewport, event, box);
    if (!from || (mayBeTap && between(from, to) < TAP_SLOP_PX * viewport.pixelRatio)) return;
    mayBeTap = false;
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other)
      gestures.dolly(
        Math.max(between(from, other), 1) / Math.max(between(to, other), 1),
        { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 },
        true,
      );
    else gestures[secondary ? "look" : "drag"]({ x: to.x - from.x, y: to.y - from.y });
  });

  canvas.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || !mayBeTap) return;
    const point = viewportPoint(viewport, event);
    const near = between(point, lastTap) < 4 * TAP_SLOP_PX * viewport.pixelRatio;
    gestures.tap(point, near && event.timeStamp - lastTap.at < DOUBLE_TAP_MS);
    lastTap = { ...point, at: event.timeStamp };
  });
  canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      canvas.focus({ preventScroll: true });
      const pixels = event.deltaY * (WHEEL_UNIT_PX[event.deltaMode] ?? 1);
      const pinch = event.ctrlKey && Math.abs(pixels) < 50;
      const factor = Math.exp(pixels * (pinch ? DOLLY_PER_PINCH_PX : DOLLY_PER_WHEEL_PX));
      gestures.dolly(factor, viewportPoint(viewport, event), pinch);
    },
    { passive: false },
  );
}
