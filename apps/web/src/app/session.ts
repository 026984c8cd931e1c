import type { Field, Match, Picture, Values, ViewStatus } from "@engine/commands";
import { type Attachments, attach, type Slot } from "../engine/attachments";
import type { Call, Engine } from "../engine/engine";
import { Signal } from "../engine/signal";
import type { Viewport } from "../viewport/viewport";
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
  readonly viewerSet = new Signal<Values>();
  /** The view has gone somewhere that Back should return from. `to` is a short address, if there is one. */
  readonly travelled = new Signal<{ from: string; to?: string }>();
  /** Another picture has taken the view's place: one that was opened, or the address bar's. */
  readonly opened = new Signal();
  /** The keys of the picture's fields that the user has set, as opposed to those that came with it. */
  readonly chosen = new Set<string>();
  /** The primary button and the arrow keys turn the head. */
  readonly looking = new Cell(false);
  /** The address of a galaxy or a nebula that the camera has turned to, since it cannot be the subject. */
  readonly sighted = new Cell<string | undefined>(undefined);
  readonly attachments = new Cell<Attachments>({});
  readonly fields: ReadonlyMap<string, Field>;

  #status: ViewStatus | undefined;
  #values: Values | undefined;
  #timer = 0;
  #lastTime = "";
  #journey = new AbortController();

  constructor(
    readonly engine: Engine,
    readonly viewport: Viewport,
  ) {
    this.fields = new Map(engine.call("fields").map((field) => [field.key, field]));
    viewport.drawn.listen(() => this.#refreshSoon());
    viewport.ticked.listen(() => {
      const second = new Date().toISOString().slice(0, 19);
      if (this.status.clock_rate !== 0 && second !== this.#lastTime) this.#refreshSoon();
      this.#lastTime = second;
    });
  }

  get status(): ViewStatus {
    this.#status ??= this.engine.call("status");
    return this.#status;
  }

  get values(): Values {
    this.#values ??= this.engine.call("values");
    return this.#values;
  }

  link(): string {
    return this.engine.call("link");
  }

  /** One step of a gesture: a command that cannot fail, and of which more will follow at once. */
  nudge(...call: Call): void {
    this.#journey.abort();
    this.engine.call(...call);
    this.viewport.changed(true);
    this.edited.emit();
  }

  /** Runs a command that changes the view, once any data that it needs has come. Rejects if it is refused. */
  act(...call: Call): Promise<void> {
    return this.#edit(call);
  }

  /** The same for one step of a slider. */
  slide(...call: Call): Promise<void> {
    return this.#edit(call, true);
  }

  /** Sets fields by their keys, all or none. */
  async set(fields: Values, moving = false): Promise<void> {
    const viewersOwn = Object.keys(fields).every((key) => this.fields.get(key)?.scope === "viewer");
    if (!viewersOwn) {
      await this.#edit(["set", { fields }], moving);
      for (const key of Object.keys(fields)) this.chosen.add(key);
      return;
    }
    await this.#run(["set", { fields }], { moving });
    this.viewerSet.emit(fields);
  }

  async attach(slot: Slot, file?: File): Promise<void> {
    await attach(this.engine, slot, file);
    dismiss("act");
    this.attachments.set({ ...this.attachments.value, [slot]: file });
    this.viewport.changed();
    this.#refresh();
    this.edited.emit();
  }

  /** The same as `set`, with the camera easing there. */
  ease(fields: Values): Promise<void> {
    return this.act("set", { fields, seconds: easing() });
  }

  /** Cuts to a site on the subject, or on whatever `values` name. */
  stand(site: string, values: Values = {}): Promise<void> {
    return this.travel(["set", { fields: { ...values, site } }]);
  }

  /** An act that goes somewhere else. It gets an entry in the browser's history, and supersedes the last. */
  async travel(call: Call, shortAddress?: string): Promise<void> {
    const from = this.link();
    await this.#run(call, { signal: this.#beginJourney() });
    dismiss("act");
    dismiss("link");
    this.travelled.emit({ from, to: shortAddress });
  }

  async flyTo(name: string): Promise<void> {
    await this.travel(["fly_to", { name, seconds: easing(FLIGHT_S) }]);
    if (name.startsWith("d:")) this.sighted.set(name);
  }

  /** To what a search found, or to its bare text. */
  goTo(choice: Match | string): Promise<void> {
    if (typeof choice === "string") return this.flyTo(choice);
    return choice.site ? this.stand(choice.site, { at: choice.address }) : this.flyTo(choice.address);
  }

  /** The fields that `kept` names keep their values, in place of the picture's, and stay the user's. */
  async open({ link }: Pick<Picture, "link">, kept: string[] = []): Promise<void> {
    const own = kept.map((key) => `${key}=${encodeURIComponent(this.values[key] ?? "")}`);
    const others = link.split("&").filter((pair) => !kept.includes(pair.split("=")[0] ?? ""));
    const text = [...others, ...own].join("&");
    await this.travel(["load_picture", { text }], text);
    this.#haveOpened(kept);
  }

  /** Shows what the address bar holds. */
  async restore(query: string): Promise<void> {
    await this.#run(["load_picture", { text: query || "?" }], { signal: this.#beginJourney() });
    this.#haveOpened([]);
  }

  #haveOpened(kept: string[]): void {
    for (const key of this.chosen) if (!kept.includes(key)) this.chosen.delete(key);
    this.opened.emit();
  }

  #beginJourney(): AbortSignal {
    this.sighted.set(undefined);
    this.#journey.abort();
    this.#journey = new AbortController();
    return this.#journey.signal;
  }

  async #edit(call: Call, moving = false): Promise<void> {
    await this.#run(call, { moving });
    dismiss("act");
    this.edited.emit();
  }

  async #run(call: Call, { moving, signal }: { moving?: boolean; signal?: AbortSignal }) {
    await this.engine.patiently(() => {
      this.viewport.catchUp();
      this.engine.call(...call);
    }, signal);
    this.viewport.changed(moving);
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
