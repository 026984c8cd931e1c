import { type Attachments, attach, type Slot } from "../engine/attachments";
import type { Engine } from "../engine/engine";
import { Signal } from "../engine/signal";
import type { Field, Match, Picture, Value, ViewStatus } from "../engine/types";
import type { Stage } from "../stage/stage";
import { Cell } from "./cell";
import { complain, dismiss } from "./notices";
import { reducedMotion } from "./preferences";

const REFRESH_EVERY_MS = 100;
const FLIGHT_S = 3;
const EASE_S = 0.9;

export const easing = (seconds = EASE_S): number => (reducedMotion.value ? 0 : seconds);

/** The view that the user is looking at, and everything that the interface may do to it. */
export class Session {
  /** The readings may have changed. At most ten times a second, unless the user has just set something. */
  readonly changed = new Signal();
  /** The user has changed the picture. */
  readonly edited = new Signal();
  /** Fields that are the viewer's own, and no part of the picture, have been set. */
  readonly viewerSet = new Signal<Record<string, Value>>();
  /** The view has gone somewhere that Back should return from. `to` is a short address, if there is one. */
  readonly travelled = new Signal<{ from: string; to?: string }>();
  /** The primary button and the arrow keys turn the head. */
  readonly looking = new Cell(false);
  /** The address of a galaxy or a nebula that the camera has turned to, since it cannot be the subject. */
  readonly sighted = new Cell<string | undefined>(undefined);
  readonly attachments = new Cell<Attachments>({});
  readonly fields: ReadonlyMap<string, Field>;

  #status: ViewStatus | undefined;
  #values: Record<string, Value> | undefined;
  #timer = 0;
  #lastTime = "";
  #journey = new AbortController();

  constructor(
    readonly engine: Engine,
    readonly stage: Stage,
  ) {
    this.fields = new Map(engine.call<Field[]>("fields").map((field) => [field.key, field]));
    stage.drawn.listen(() => this.#refreshSoon());
    stage.ticked.listen(() => {
      const second = new Date().toISOString().slice(0, 19);
      if (this.status.clock_rate !== 0 && second !== this.#lastTime) this.#refreshSoon();
      this.#lastTime = second;
    });
  }

  get status(): ViewStatus {
    this.#status ??= this.engine.call<ViewStatus>("status");
    return this.#status;
  }

  get values(): Record<string, Value> {
    this.#values ??= this.engine.call<Record<string, Value>>("values");
    return this.#values;
  }

  link(): string {
    return this.engine.call<string>("link");
  }

  /** One step of a gesture: a verb that cannot fail, and of which more will follow at once. */
  nudge(verb: string, values: object = {}): void {
    this.#journey.abort();
    this.engine.call(verb, values);
    this.stage.changed(true);
    this.edited.emit();
  }

  /** Runs a verb that changes the view, once any data that it needs has come. Rejects if it is refused. */
  async act(verb: string, values: object = {}, options: { moving?: boolean; signal?: AbortSignal } = {}) {
    await this.#run(verb, values, options);
    dismiss("act");
    this.edited.emit();
  }

  /** Sets fields by their keys, all or none. */
  async set(values: Record<string, Value>, moving = false): Promise<void> {
    const viewersOwn = Object.keys(values).every((key) => this.fields.get(key)?.scope === "viewer");
    const json = JSON.stringify(values);
    if (!viewersOwn) return this.act("set", { json }, { moving });
    await this.#run("set", { json }, { moving });
    this.viewerSet.emit(values);
  }

  async attach(slot: Slot, file?: File): Promise<void> {
    await attach(this.engine, slot, file);
    dismiss("act");
    this.attachments.set({ ...this.attachments.value, [slot]: file });
    this.stage.changed();
  }

  /** The same as `set`, with the camera easing there. */
  ease(values: Record<string, Value>): Promise<void> {
    return this.act("travel", { json: JSON.stringify(values), seconds: easing() });
  }

  /** Cuts to a site on the subject, or on whatever `values` name. */
  stand(site: string, values: Record<string, Value> = {}): Promise<void> {
    return this.travel("set", { json: JSON.stringify({ ...values, site }) });
  }

  /** An act that goes somewhere else. It gets an entry in the browser's history, and supersedes the last. */
  async travel(verb: string, values: object, shortAddress?: string): Promise<void> {
    const from = this.link();
    await this.#run(verb, values, { signal: this.#beginJourney() });
    dismiss("act");
    dismiss("link");
    this.travelled.emit({ from, to: shortAddress });
  }

  async flyTo(name: string): Promise<void> {
    await this.travel("fly_to", { name, seconds: easing(FLIGHT_S) });
    if (name.startsWith("d:")) this.sighted.set(name);
  }

  /** To what a search found, or to its bare text. */
  goTo(choice: Match | string): Promise<void> {
    if (typeof choice === "string") return this.flyTo(choice);
    return choice.site ? this.stand(choice.site, { at: choice.address }) : this.flyTo(choice.address);
  }

  open({ link }: Pick<Picture, "link">): Promise<void> {
    return this.travel("open_picture", { text: link }, link);
  }

  /** Shows what the address bar holds. */
  restore(query: string): Promise<void> {
    return this.#run("open_picture", { text: query || "?" }, { signal: this.#beginJourney() });
  }

  #beginJourney(): AbortSignal {
    this.sighted.set(undefined);
    this.#journey.abort();
    this.#journey = new AbortController();
    return this.#journey.signal;
  }

  async #run(verb: string, values: object, { moving, signal }: { moving?: boolean; signal?: AbortSignal }) {
    await this.engine.patiently(() => {
      this.stage.catchUp();
      this.engine.call(verb, values);
    }, signal);
    this.stage.changed(moving);
    this.#refresh();
  }

  #refresh(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#status = this.#values = undefined;
    this.changed.emit();
  }

  #refreshSoon(): void {
    this.#timer ||= window.setTimeout(() => this.#refresh(), REFRESH_EVERY_MS);
  }
}

/** For a control with nowhere of its own to show a refusal. */
export function attempt(work: Promise<unknown>): void {
  work.catch(complain);
}
