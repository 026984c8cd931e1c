import { Cell } from "../app/cell";
import { Signal } from "../engine/signal";

/** The part of the Web Speech API's recognition that is used here, which TypeScript does not declare. */
interface Recognition {
  lang: string;
  continuous: boolean;
  onresult: ((event: { resultIndex: number; results: SpeechRecognitionResultList }) => void) | null;
  onerror: ((event: { error: string }) => void) | null;
  onend: (() => void) | null;
  start(): void;
  abort(): void;
}

const browser = globalThis as Partial<
  Record<"SpeechRecognition" | "webkitSpeechRecognition", new () => Recognition>
>;
const Recogniser = browser.SpeechRecognition ?? browser.webkitSpeechRecognition;
const RESTART_MS = 250;

const troubles: Record<string, string> = {
  "not-allowed": "The browser has not allowed the microphone",
  "audio-capture": "No microphone was found",
  network: "The browser's speech service cannot be reached",
};

/** It listens only while it is both wanted by the guide and not muted by the visitor. */
export class Microphone {
  readonly supported = Recogniser !== undefined;
  readonly muted = new Cell(true);
  readonly heard = new Signal<string>();
  readonly failed = new Signal<string>();
  #wanted = false;
  #recognition: Recognition | undefined;

  constructor() {
    this.muted.listen(() => this.#follow());
  }

  want(wanted: boolean): void {
    this.#wanted = wanted;
    this.#follow();
  }

  #follow(): void {
    if (this.#wanted && !this.muted.value) {
      this.#recognition ??= this.#listen();
    } else if (this.#recognition) {
      Object.assign(this.#recognition, { onresult: null, onerror: null, onend: null }).abort();
      this.#recognition = undefined;
    }
  }

  #listen(): Recognition | undefined {
    if (!Recogniser) return undefined;
    const recognition = new Recogniser();
    recognition.lang = navigator.language;
    recognition.continuous = true;
    recognition.onresult = ({ resultIndex, results }) => {
      const phrases = Array.from(results).slice(resultIndex);
      const text = phrases.map((phrase) => (phrase.isFinal ? phrase[0]?.transcript : "")).join(" ");
      if (text.trim()) this.heard.emit(text.trim());
    };
    recognition.onerror = ({ error }) => {
      if (error === "no-speech" || error === "aborted") return;
      this.muted.set(true);
      this.failed.emit(`${troubles[error] ?? "Speech recognition failed"}. You can still type.`);
    };
    // Browsers stop listening after a quiet spell.
    recognition.onend = () => {
      this.#recognition = undefined;
      setTimeout(() => this.#follow(), RESTART_MS);
    };
    recognition.start();
    return recognition;
  }
}
