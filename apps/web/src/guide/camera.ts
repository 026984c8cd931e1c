import type { Verb } from "@engine/commands";
import { reducedMotion } from "../app/preferences";
import type { Session } from "../app/session";
import { Signal } from "../engine/signal";
import { EngineWorker } from "../worker/client";
import { waitFor } from "./waiting";

export type Values = Record<string, unknown>;

/** These can take seconds. */
const SLOW = ["survey", "events"];

export const TAKEN = "The visitor has taken the camera, and it stays theirs until they ask for more";

/** The guide's hold on the view. Any input of the visitor's ends it, and only the visitor gives it back. */
export class GuidedCamera {
  readonly taken = new Signal();
  readonly verbs: ReadonlyMap<string, Verb>;
  #lease = new AbortController();
  #announcing = false;

  constructor(private readonly session: Session) {
    this.verbs = new Map(session.engine.call("verbs").map((verb) => [verb.name, verb]));
    this.#lease.abort(new Error(TAKEN));
    const take = () => {
      if (this.#announcing || !this.held) return;
      // A change of exposure, say, leaves a move running. One that the visitor has just begun has no progress.
      const { moving, progress } = session.engine.call("status");
      if (moving && progress) session.engine.call("stop");
      this.#lease.abort(new Error(TAKEN));
      this.taken.emit();
    };
    session.edited.listen(take);
    session.travelled.listen(take);
    addEventListener("popstate", take);
  }

  get held(): boolean {
    return !this.#lease.signal.aborted;
  }

  lend(): void {
    if (!this.held) this.#lease = new AbortController();
  }

  /** Ends the guide's own move where it has come to. */
  stop(): void {
    if (!this.held || !this.#moving()) return;
    this.session.engine.call("stop");
    this.#announce(() => this.session.edited.emit());
  }

  release(): void {
    this.stop();
    this.#lease.abort(new Error(TAKEN));
  }

  read(verb: string, values: Values, signal: AbortSignal): Promise<Values> {
    if (SLOW.includes(verb)) return this.#readAside(verb, values, signal);
    return this.session.engine.patiently(() => this.#call(verb, values), signal);
  }

  /** Starts a move or makes an edit. Rejects if the camera is the visitor's by the time that its data is in. */
  act(verb: string, values: Values, signal: AbortSignal): Promise<Values> {
    const { session } = this;
    const { moves, inputSchema } = this.verbs.get(verb) ?? {};
    const cut = reducedMotion.value && inputSchema?.properties.seconds;
    return session.engine.patiently(() => {
      session.viewport.catchUp();
      const from = session.link();
      const result = this.#call(verb, cut ? { ...values, seconds: 0 } : values);
      this.#announce(() => (moves ? session.travelled.emit({ from, guided: true }) : session.edited.emit()));
      return result;
    }, this.whileHeld(signal));
  }

  /** A gentle motion that goes on under the words, unless the visitor has asked for less motion. */
  async drift(verb: string, values: Values, signal: AbortSignal): Promise<Values> {
    return reducedMotion.value
      ? { moving: false }
      : this.act(verb, values, signal).then(() => ({ moving: true }));
  }

  /** Goes there, and gives the receipt: what is on screen on arrival. */
  async travel(verb: string, values: Values, signal: AbortSignal): Promise<Values> {
    await this.act(verb, values, signal);
    await waitFor(this.session.viewport.ticked, () => !this.#moving(), this.whileHeld(signal));
    return { arrived: true, view: await this.read("describe_view", {}, this.whileHeld(signal)) };
  }

  whileHeld(signal: AbortSignal): AbortSignal {
    return AbortSignal.any([signal, this.#lease.signal]);
  }

  /** On a thread of its own, with a copy of the view. */
  async #readAside(verb: string, values: Values, signal: AbortSignal): Promise<Values> {
    const worker = new EngineWorker();
    const close = () => worker.close();
    signal.addEventListener("abort", close);
    try {
      await worker.ask("load_picture", { text: this.session.link() });
      return await worker.run("askAsAgent", { name: verb, values });
    } finally {
      signal.removeEventListener("abort", close);
      close();
    }
  }

  #moving(): boolean {
    return this.session.engine.call("status").moving;
  }

  /** A view's link is long, and tells a model nothing. */
  #call(verb: string, values: Values): Values {
    const result = this.session.engine.callAsAgent(verb, values);
    return result.on_screen ? { ...result, link: undefined } : result;
  }

  #announce(emit: () => void): void {
    this.session.viewport.changed();
    this.#announcing = true;
    try {
      emit();
    } finally {
      this.#announcing = false;
    }
  }
}
