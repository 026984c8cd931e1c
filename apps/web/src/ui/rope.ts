import type { Point } from "../viewport/gestures";

const STIFFNESS = 260;
const DAMPING = 14;
const STEP_S = 1 / 120;
const LONGEST_FRAME_S = 0.1;

/** A curve whose middle lags behind its shape on springs. Both ends stay pinned. */
export class Rope {
  rest: Point[] = [];
  #knots: (Point & { vx: number; vy: number })[] = [];
  #atS = 0;

  hold(rest: Point[]): void {
    if (rest.length !== this.rest.length) this.#knots = rest.map((point) => ({ ...point, vx: 0, vy: 0 }));
    this.rest = rest;
  }

  swing(nowS: number): Point[] {
    const steps = Math.ceil(Math.min(nowS - this.#atS, LONGEST_FRAME_S) / STEP_S);
    this.#atS = nowS;
    return this.#knots.map((knot, at) => {
      const { x, y } = this.rest[at] ?? knot;
      for (let step = 0; step < steps; step++) {
        knot.vx += (STIFFNESS * (x - knot.x) - DAMPING * knot.vx) * STEP_S;
        knot.vy += (STIFFNESS * (y - knot.y) - DAMPING * knot.vy) * STEP_S;
        knot.x += knot.vx * STEP_S;
        knot.y += knot.vy * STEP_S;
      }
      const slack = 0.5 * Math.sin((Math.PI * at) / (this.#knots.length - 1));
      return { x: x + slack * (knot.x - x), y: y + slack * (knot.y - y) };
    });
  }
}
