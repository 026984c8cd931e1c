import type { Field, Match, Picture, Values, ViewStatus } from "@engine/commands";
import { type Attachments, attach, type Slot } from "../engine/attachments";
import type { Arguments, Call, Engine } from "../engine/engine";
import { Signal } from "../engine/signal";
import type { Viewport } from "../viewport/viewport";
import { Cell } from "./cell";
import { complain, dismiss } from "./notices";
import { Ownership, ownCamera, pick } from "./ownership";
import { reducedMotion } from "./preferences";

const REFRESH_EVERY_MS = 100;
const FLIGHT_S = 3;
const EASE_S = 0.9;

export const easing = (seconds = EASE_S): number => (reducedMotion.value ? 0 : seconds);

/** The included pictures are composed for frames at least this wide for their height. */
const COMPOSED_ASPECT = 1.4;
const TALLEST_FOV_DEG = 100;

/** What a place in the browser's history keeps besides its link. */
export interface Visit {
  borrowed: string[];
  selecting: boolean;
  rate: number;
  /** The clock was at the present, and goes on from it. */
  present: boolean;
}

/** The view that the user is looking at, and everything that the interface may do to it. */
export class Session {
  /** The readings may have changed. At most ten times a second, unless the user has just set something. */
  readonly changed = new Signal();
  /** The user has changed the picture. */
  readonly edited = new Signal();
  /** Fields that are the viewer's own, and no part of the picture, have been set. */
  readonly viewerSet = new Signal<Values>();
  /** The view has gone somewhere that Back should return from. `to` is a short address, if there is one. */
  readonly travelled = new Signal<{ from: string; visit?: Visit; to?: string; guided?: boolean }>();
  /** Another picture has taken the view's place: one that was opened, or the address bar's. */
  readonly opened = new Signal();
  /** The primary button and the arrow keys turn the head. */
  readonly looking = new Cell(false);
  /** A flight to an object has begun. */
  readonly flown = new Signal();
  /** The selection has its marker and its card. That of an included picture has only a label. */
  readonly selecting = new Cell(false);
  /** After a drop or a walk the wheel rises. Otherwise, on the ground, it zooms. */
  afoot = false;
  readonly attachments = new Cell<Attachments>({});
  readonly fields: ReadonlyMap<string, Field>;

  readonly #ownership: Ownership;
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
    this.#ownership = new Ownership(this.fields, engine.call("values"));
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

  get visit(): Visit {
    const { clock_rate: rate, utc } = this.engine.call("status");
    const present = rate === 1 && Math.abs(Date.parse(utc) - Date.now()) < 60_000;
    return { borrowed: [...this.#ownership.borrowed], selecting: this.selecting.value, rate, present };
  }

  /** The keys of the picture's fields that the user has set, as opposed to those that came with it. */
  get chosen(): ReadonlySet<string> {
    return this.#ownership.chosen;
  }

  /** These settings belong to the present view, and are left behind with it. */
  borrow(keys: string[]): void {
    for (const key of keys) this.#ownership.borrowed.add(key);
  }

  async showSelection(shown: boolean): Promise<void> {
    if (shown === this.selecting.value) return;
    this.selecting.set(shown);
    await this.set({ "overlay.marker": shown });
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
    await this.#run(["set", { fields }], { moving });
    if (viewersOwn) return this.viewerSet.emit(fields);
    this.#ownership.choose(Object.keys(fields), this.values);
    dismiss("act");
    this.edited.emit();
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
    return this.leaveBy(["set", { fields: { ...values, site } }]);
  }

  /** An act that goes somewhere else. It gets an entry in the browser's history, and supersedes the last. */
  travel(call: Call): Promise<void> {
    return this.#travel((signal) => this.#run(call, { signal }));
  }

  /** The same, leaving behind what came with the picture. */
  leaveBy(call: Call): Promise<void> {
    return this.#travel((signal) => this.#run(call, { signal, leaving: true }));
  }

  /** For one who is about to move the camera by other means. */
  leavePicture(): Promise<void> {
    return this.#run(["values"], { leaving: true });
  }

  async flyTo(name: string): Promise<void> {
    await this.#travel(async (signal) => {
      await this.#run(["fly_to", { name, seconds: easing(FLIGHT_S) }], { signal, leaving: true });
      // What cannot be orbited is aimed at, and so selected.
      await this.showSelection(this.values.selection !== "");
    });
    this.flown.emit();
  }

  /** To what a search found, or to its bare text. */
  goTo(choice: Match | string): Promise<void> {
    if (typeof choice === "string") return this.flyTo(choice);
    return choice.site ? this.stand(choice.site, { at: choice.address }) : this.flyTo(choice.address);
  }

  /** The fields that `kept` names keep their values, in place of the picture's, and stay the user's. */
  open({ link }: Pick<Picture, "link">, kept: string[] = []): Promise<void> {
    const own = kept.map((key) => `${key}=${encodeURIComponent(this.values[key] ?? "")}`);
    const others = link.split("&").filter((pair) => !kept.includes(pair.split("=")[0] ?? ""));
    const text = [...others, ...own].join("&");
    return this.#travel((signal) => this.#load(text, signal, kept), text);
  }

  /** Cuts to the sky that a photograph's tags describe. Resolves to lines that say how they were taken. */
  async takeAfter(tags: Arguments<"take_after">["tags"], site: string): Promise<string> {
    let notes = "";
    await this.#travel(async (signal) => {
      notes = await this.engine.ask("take_after", { tags, site }, signal);
      await this.#run(["values"], { signal });
      this.#ownership.opened(this.values, []);
      this.opened.emit();
    });
    return notes;
  }

  /** Shows what the address bar holds, as it was left if `visit` is given. */
  async restore(query: string, visit?: Visit): Promise<void> {
    await this.#load(query || "?", this.#beginJourney());
    if (!visit) return;
    this.#ownership.borrowed = this.#ownership.among(visit.borrowed);
    await this.showSelection(visit.selecting === true);
    if (visit.present) await this.#run(["set", { fields: { time: "now" } }], {});
    await this.#run(["clock_rate", { rate: Number(visit.rate) || 0 }], {});
  }

  async #load(link: string, signal: AbortSignal, kept: string[] = []): Promise<void> {
    const keys = [...new URLSearchParams(link).keys()];
    const included = keys.includes("preset");
    await this.#run(["load_picture", { text: link }], { signal });
    if (included) await this.#fitWindow();
    if (keys.every((key) => key === "at")) await this.#takeOwnCamera();
    // The fields of any other address were typed by hand.
    this.#ownership.opened(included || keys.includes("shot") ? this.values : {}, kept);
    await this.showSelection(!included && this.values.selection !== "");
    this.opened.emit();
  }

  async #takeOwnCamera(): Promise<void> {
    if (!Object.keys(ownCamera.value).length) return;
    const fields = { ...ownCamera.value, distance: "framed" };
    // What a later version no longer takes must not stop the page.
    await this.#run(["set", { fields }], {}).catch(() => ownCamera.set({}));
  }

  /** Zooms out in a narrow window, which would cut off the picture's sides. */
  async #fitWindow(): Promise<void> {
    const { width, height } = this.viewport.size;
    const halfTangent = (degrees: number) => Math.tan((Math.min(degrees, 179) * Math.PI) / 360);
    const widest = halfTangent(this.status.lens.fov_deg ?? 0) / halfTangent(TALLEST_FOV_DEG);
    const share = Math.max(width / height / COMPOSED_ASPECT, widest);
    if (share < 1)
      await this.#run(["set", { fields: { focal: Number(this.values["lens.focal"]) * share } }], {});
  }

  async #travel(go: (signal: AbortSignal) => Promise<void>, shortAddress?: string): Promise<void> {
    const [from, visit] = [this.link(), this.visit];
    await go(this.#beginJourney());
    dismiss("act");
    dismiss("link");
    this.travelled.emit({ from, visit, to: shortAddress });
  }

  #beginJourney(): AbortSignal {
    this.afoot = false;
    this.#journey.abort();
    this.#journey = new AbortController();
    return this.#journey.signal;
  }

  async #edit(call: Call, moving = false): Promise<void> {
    await this.#run(call, { moving });
    dismiss("act");
    this.edited.emit();
  }

  #leaveBy(call: Call): void {
    const { returned } = this.#ownership;
    const before = pick(this.engine.call("values"), [...Object.keys(returned), "selection"]);
    this.engine.call("set", { fields: { ...returned, selection: "none" } });
    try {
      this.engine.call(...call);
    } catch (error) {
      this.engine.call("set", { fields: before });
      throw error;
    }
    this.#ownership.borrowed.clear();
  }

  async #run(
    call: Call,
    { moving, signal, leaving }: { moving?: boolean; signal?: AbortSignal; leaving?: boolean },
  ) {
    await this.engine.patiently(() => {
      this.viewport.catchUp();
      if (leaving) this.#leaveBy(call);
      else this.engine.call(...call);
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
