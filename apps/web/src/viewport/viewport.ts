import { type Engine, isPending, messageOf } from "../engine/engine";
import { lendContext } from "../engine/graphics";
import { Signal } from "../engine/signal";
import type { PatchMaker } from "../worker/patch-maker";
import { Resolution } from "./resolution";

const REST_MS = 180;
const IDLE_TICK_MS = 250;
const ARRIVALS_MS = 400;
/** After so long, coarse ground is better than none. */
const LONGEST_WAIT_FOR_GROUND_MS = 2500;
const MOST_PIXELS = 3840 * 2160;

/**
 * The engine's view on a canvas. It draws only when the picture would change, at a lower resolution while
 * that keeps motion responsive, and at rest until the engine has refined the picture. The canvas's
 * `data-state` is "moving", "loading", "still" or "lost".
 */
export class Viewport {
  readonly drawn = new Signal();
  /** The finished picture has just been drawn. */
  readonly rested = new Signal();
  /** Time has passed, whether or not anything was drawn. */
  readonly ticked = new Signal();
  /** Why the picture is missing or incomplete, or undefined once that has passed. */
  readonly troubled = new Signal<string | undefined>();
  /** Display pixels, in which the engine takes and gives positions, to one CSS pixel. */
  pixelRatio = 1;
  size = { width: 0, height: 0 };

  readonly #resolution = new Resolution();
  readonly #stops: (() => void)[] = [];
  #applied = "";
  #request = 0;
  #timer = 0;
  #advancedAt = performance.now();
  #movedAt = -Infinity;
  #drawnAt = 0;
  #frameMs = 0;
  #fence: WebGLSync | null = null;
  #measuring = false;
  #started = false;
  #stale = true;
  #sharp = false;
  #complete = false;
  #arrived = false;
  #justDrew = false;
  #everDrawn = false;
  #withheldSince: number | undefined;
  #trouble: string | undefined;
  #told: string | undefined;

  static async open(
    canvas: HTMLCanvasElement,
    gl: WebGL2RenderingContext,
    engine: Engine,
    patches?: PatchMaker,
  ): Promise<Viewport> {
    // The first command opens the view.
    await Promise.all([engine.ask("values", {}), engine.host.decodeCorePictures()]);
    return new Viewport(canvas, gl, engine, patches);
  }

  private constructor(
    readonly canvas: HTMLCanvasElement,
    readonly gl: WebGL2RenderingContext,
    readonly engine: Engine,
    private readonly patches?: PatchMaker,
  ) {
    lendContext(this.engine, this.gl);
    const listening = new AbortController();
    const resizes = new ResizeObserver(() => this.#measure());
    resizes.observe(canvas);
    canvas.addEventListener("webglcontextlost", (event) => this.#lose(event), listening);
    canvas.addEventListener("webglcontextrestored", () => this.#restore(), listening);
    const arrive = () => {
      this.#arrived = true;
      this.#tellTrouble();
      if (!this.#awaitsMore) this.#wake();
    };
    this.#stops.push(
      () => listening.abort(),
      () => resizes.disconnect(),
      engine.host.progressed.listen(arrive),
      engine.host.downloads.failed.listen(arrive),
    );
    if (patches) this.#stops.push(patches.progressed.listen(arrive));
    this.#measure();
    this.#applySize(1);
  }

  get #awaitsMore(): boolean {
    return this.engine.host.busy || this.patches?.busy === true;
  }

  /** Nothing is drawn until the view is the one that is wanted. */
  start(): void {
    this.#started = true;
    this.changed();
  }

  /** Something has changed the view. `moving` says that more changes will follow at once. */
  changed(moving = false): void {
    if (moving) this.#movedAt = performance.now();
    this.#stale = true;
    this.#enter(this.gl.isContextLost() ? "lost" : "moving");
    this.#wake();
  }

  /** Brings the engine's clocks up to now, so that an act does not inherit the time spent idle before it. */
  catchUp(): "motion" | "settling" | "" {
    const now = performance.now();
    const seconds = (now - this.#advancedAt) / 1000;
    this.#advancedAt = now;
    return this.engine.call("advance", { seconds });
  }

  close(): void {
    for (const stop of this.#stops) stop();
    cancelAnimationFrame(this.#request);
    clearTimeout(this.#timer);
    this.gl.getExtension("WEBGL_lose_context")?.loseContext();
  }

  #enter(state: "moving" | "loading" | "still" | "lost"): void {
    if (this.canvas.dataset.state === state) return;
    this.canvas.dataset.state = state;
    if (state === "still") this.rested.emit();
  }

  #lose(event: Event): void {
    event.preventDefault();
    this.#fence = null;
    // Now, while deleting the old context's objects does nothing.
    this.engine.call("forget_graphics");
    this.#enter("lost");
    this.#report(
      "The browser has taken the graphics away. The picture returns as soon as it gives them back.",
    );
  }

  #restore(): void {
    lendContext(this.engine, this.gl);
    this.changed();
  }

  #report(trouble: string | undefined): void {
    this.#trouble = trouble;
    this.#tellTrouble();
  }

  #tellTrouble(): void {
    const failure = this.engine.host.downloads.failure;
    const trouble = this.#trouble ?? (failure && `${failure.message} Trying again meanwhile.`);
    if (trouble !== this.#told) this.troubled.emit(trouble);
    this.#told = trouble;
  }

  #measure(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (!clientWidth || !clientHeight) return;
    const limit = Math.min(this.gl.getParameter(this.gl.MAX_TEXTURE_SIZE) ?? Infinity, 8192);
    this.pixelRatio = Math.min(
      devicePixelRatio,
      2,
      limit / Math.max(clientWidth, clientHeight),
      Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)),
    );
    const pixels = (length: number) => Math.max(16, Math.round(length * this.pixelRatio));
    this.size = { width: pixels(clientWidth), height: pixels(clientHeight) };
    this.changed();
  }

  /** True if that has emptied the canvas. */
  #applySize(scale: number): boolean {
    const { width, height } = this.size;
    const fields = {
      size: `${width}x${height}`,
      render_scale: scale,
      "overlay.scale": Math.max(this.pixelRatio, 0.25),
    };
    const json = JSON.stringify(fields);
    if (!width || json === this.#applied) return false;
    this.engine.call("set", { fields });
    this.#applied = json;
    this.canvas.width = Math.round(width * scale);
    this.canvas.height = Math.round(height * scale);
    return true;
  }

  #wake(): void {
    clearTimeout(this.#timer);
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0;
      if (!this.#started || this.gl.isContextLost()) return;
      if (this.#gpuIsBusy() || this.#step()) this.#wake();
      else this.#timer = window.setTimeout(() => this.#wake(), this.#sharp ? IDLE_TICK_MS : REST_MS / 3);
    });
  }

  /** Frames queued behind a slow GPU would only show input late. */
  #gpuIsBusy(): boolean {
    const { gl } = this;
    if (!this.#fence) return false;
    if (gl.getSyncParameter(this.#fence, gl.SYNC_STATUS) === gl.UNSIGNALED) return true;
    gl.deleteSync(this.#fence);
    this.#fence = null;
    this.#frameMs = performance.now() - this.#drawnAt;
    if (this.#measuring) this.#resolution.record(this.#frameMs);
    return false;
  }

  /** Draws if there is a reason to, and says whether it did. */
  #step(): boolean {
    const now = performance.now();
    const reason = this.catchUp();
    if (reason === "motion" && this.#justDrew) this.#movedAt = now;
    const moving = now - this.#movedAt < REST_MS;
    // A pause between two pointer events is no time to begin refining.
    const wanted = (reason === "motion" || (reason !== "" && !moving)) && !this.#trouble;
    // A slow driver's frames would take the time in which the rest could be made ready.
    const rested =
      now - this.#drawnAt > Math.max(ARRIVALS_MS, Math.min(3 * this.#frameMs, LONGEST_WAIT_FOR_GROUND_MS));
    const sharper = this.#arrived && (!this.#awaitsMore || rested);
    const due = wanted || this.#stale || (sharper && !this.#complete) || (!moving && !this.#sharp);
    this.#justDrew = due && this.size.width > 0;
    const held = this.#withheldSince !== undefined && this.patches?.busy && !rested;
    if (this.#justDrew && !held) this.#draw(moving);
    const settled = this.#sharp && !this.#justDrew && !moving;
    this.#enter(!settled ? "moving" : this.#complete ? "still" : "loading");
    this.ticked.emit();
    return this.#justDrew;
  }

  #draw(moving: boolean): void {
    const scale = moving ? this.#resolution.scale : 1;
    this.#stale = this.#arrived = false;
    this.#sharp = scale === 1;
    this.#measuring = moving;
    this.#drawnAt = performance.now();
    try {
      // An empty canvas is not left so, and the first picture is not put off while sharper data comes.
      const emptied = this.#applySize(scale) || !this.#everDrawn;
      const weary = this.#drawnAt - (this.#withheldSince ?? Infinity) > LONGEST_WAIT_FOR_GROUND_MS;
      const outcome = this.engine.call("draw", {
        delegate: this.patches !== undefined,
        await: emptied ? "nothing" : weary ? "shaders" : "ground",
      });
      this.#complete = outcome === "whole";
      if (!this.#complete) this.patches?.wake().catch((error) => this.#report(messageOf(error)));
      this.#withheldSince = outcome === "withheld" ? (this.#withheldSince ?? this.#drawnAt) : undefined;

      if (this.#complete && !performance.getEntriesByName("whole frame").length)
        performance.mark("whole frame");
      this.#report(undefined);
    } catch (error) {
      this.#complete = false;
      this.#withheldSince = undefined;
      if (!isPending(error) && !this.gl.isContextLost()) this.#report(messageOf(error));
    }
    this.#fence = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    this.gl.flush();
    if (this.#withheldSince !== undefined) {
      this.#stale = true;
      this.#measuring = false;
      return;
    }
    this.#everDrawn = true;
    this.drawn.emit();
  }
}
