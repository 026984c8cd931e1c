import { Cell } from "../app/cell";
import { session } from "../app/current";
import { attempt } from "../app/session";
import { messageOf } from "../engine/engine";
import { Beats } from "./beats";
import { GuidedCamera } from "./camera";
import { ChatError } from "./chat";
import { Microphone } from "./microphone";
import { PlainTour } from "./plain-tour";
import { type Performer, Show } from "./show";

export const LONGEST_QUESTION = 1000;

/** Start, Pause and End. It outlives its panel, so that a tour goes on with the sky uncovered. */
class Guide {
  /** "yielded" is like "on", but the visitor has the camera. */
  readonly state = new Cell<"off" | "on" | "yielded" | "paused">("off");
  readonly problem = new Cell("");
  /** The last one stays after End, for its captions. */
  readonly show = new Cell<Show | undefined>(undefined);
  readonly microphone = new Microphone();
  /** Kept for this visit only. */
  password = "";
  readonly #camera = new GuidedCamera(session);
  #performer: Performer | undefined;
  #work = new AbortController();

  constructor() {
    this.state.listen((state) => this.microphone.want(this.isAi && state !== "off" && state !== "paused"));
    this.microphone.failed.listen((problem) => this.problem.set(problem));
    this.microphone.heard.listen((words) => this.show.value?.voice.isEcho(words) || this.ask(words));
    this.#camera.taken.listen(() => (this.isAi ? this.state.set("yielded") : this.pause()));
    addEventListener("pagehide", () => this.pause());
  }

  get isAi(): boolean {
    return this.#performer instanceof Beats;
  }

  start(kind: "ai" | "plain"): void {
    this.end();
    attempt(session.leavePicture());
    const show = new Show(this.#camera);
    this.#performer =
      kind === "ai" ? new Beats(show, this.password.trim()) : new PlainTour(show, session.engine);
    this.show.set(show);
    this.resume();
  }

  resume(): void {
    void this.#perform();
  }

  ask(words: string): void {
    this.show.value?.caption("visitor", words);
    void this.#perform(words.slice(0, LONGEST_QUESTION));
  }

  pause(): void {
    if (this.state.value !== "off") this.#halt("paused");
  }

  end(): void {
    this.#halt("off");
    this.microphone.muted.set(true);
    this.problem.set("");
  }

  #interrupt(): void {
    this.#work.abort();
    this.#work = new AbortController();
    this.show.value?.voice.hush();
    this.#camera.stop();
  }

  #halt(state: "off" | "paused"): void {
    this.#interrupt();
    this.#camera.release();
    this.show.value?.activity.set("");
    this.state.set(state);
  }

  /** Whatever was pending is dropped first, and the view is held. */
  async #perform(words?: string): Promise<void> {
    this.#interrupt();
    const { signal } = this.#work;
    this.#camera.lend();
    this.problem.set("");
    this.state.set("on");
    try {
      const outcome = await this.#performer?.perform(signal, words);
      signal.throwIfAborted();
      if (outcome === "over") this.end();
      this.show.value?.activity.set("");
    } catch (error) {
      if (signal.aborted) return;
      this.#halt(error instanceof ChatError && error.status === 401 ? "off" : "paused");
      this.problem.set(messageOf(error));
    }
  }
}

export const guide = new Guide();
