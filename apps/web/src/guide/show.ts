import { Cell } from "../app/cell";
import type { GuidedCamera } from "./camera";
import { Voice } from "./voice";

export interface Caption {
  who: "guide" | "visitor";
  text: string;
}

const MOST_CAPTIONS = 60;

/** What a tour is played on, from Start to End. */
export class Show {
  readonly voice = new Voice();
  readonly captions = new Cell<Caption[]>([]);
  /** What the guide is waiting for, in a few words. */
  readonly activity = new Cell("");

  constructor(readonly camera: GuidedCamera) {}

  caption(who: Caption["who"], text: string): void {
    this.captions.set([...this.captions.value.slice(1 - MOST_CAPTIONS), { who, text }]);
  }

  /** `more` joins the words to the last caption. */
  say(words: string, more = false): void {
    const plain = words.replace(/[*#`]/g, "");
    const before = more ? this.captions.value.pop()?.text : "";
    this.caption("guide", `${before}${plain}`);
    this.voice.add(plain);
  }
}

/** Plays until it has nothing more to do or `signal` is aborted. With no words it starts, or carries on. */
export interface Performer {
  perform(signal: AbortSignal, words?: string): Promise<"waiting" | "over">;
}
