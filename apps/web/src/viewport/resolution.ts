const SCALES = [1, 0.75, 0.5, 0.35, 0.25];
const SLOW_MS = 45;
const BRISK_MS = 30;
const SAMPLES = 3;
const LONGEST_PROBATION = 240;

/** The share of the display's resolution to draw at while things move, chosen from how long frames take. */
export class Resolution {
  #step = 0;
  #recent: number[] = [];
  #briskFrames = 0;
  /** Brisk frames needed before trying a step up. A display's refresh hides how brisk they are, so it tries. */
  #probation = 15;

  get scale(): number {
    return SCALES[this.#step] ?? 1;
  }

  record(frameMs: number): void {
    this.#recent.push(frameMs);
    if (this.#recent.length < SAMPLES) return;
    // The quickest, since one slow frame may only have compiled a shader.
    const typical = Math.min(...this.#recent.splice(0));
    this.#briskFrames = typical < BRISK_MS ? this.#briskFrames + SAMPLES : 0;
    if (typical > SLOW_MS) {
      const affordable = this.scale * Math.sqrt(SLOW_MS / typical);
      const step = SCALES.findIndex((scale) => scale <= affordable);
      this.#step = step < 0 ? SCALES.length - 1 : step;
      this.#probation = Math.min(2 * this.#probation, LONGEST_PROBATION);
    } else if (this.#step > 0 && this.#briskFrames >= this.#probation) {
      this.#step--;
      this.#briskFrames = 0;
    }
  }
}
