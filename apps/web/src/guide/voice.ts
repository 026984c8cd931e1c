import { Cell } from "../app/cell";
import { preference } from "../app/preferences";
import { sleep, waitFor } from "./waiting";

export const SILENT = "silent";
const READ_LETTERS_A_SECOND = 16;
const ECHO_MS = 4000;

const synthesis: SpeechSynthesis | undefined = globalThis.speechSynthesis;

/** Those of the browser's language and of English, the ones that stay on this device first. */
export const voices = new Cell<SpeechSynthesisVoice[]>([]);
export const chosenVoice = preference("guide.voice", "");

function listVoices(): void {
  const languages = [navigator.language.slice(0, 2), "en"];
  const rank = (voice: SpeechSynthesisVoice) =>
    (voice.localService ? 0 : 4) + (voice.lang.startsWith("en") ? 0 : 2) + (voice.default ? 0 : 1);
  const all = synthesis?.getVoices().filter(({ lang }) => languages.includes(lang.slice(0, 2))) ?? [];
  voices.set(all.sort((a, b) => rank(a) - rank(b)));
}
listVoices();
synthesis?.addEventListener("voiceschanged", listVoices);

/** Undefined for captions alone. */
export function pickedVoice(): SpeechSynthesisVoice | undefined {
  if (chosenVoice.value === SILENT) return undefined;
  return voices.value.find(({ voiceURI }) => voiceURI === chosenVoice.value) ?? voices.value[0];
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Speaks a sentence at a time, as soon as each is whole. With no voice, each lasts as long as reading it. */
export class Voice {
  /** The sentence being spoken; empty in silence. */
  readonly sentence = new Cell("");
  readonly #voice = pickedVoice();
  readonly #queue: string[] = [];
  #unfinished = "";
  #hushed = new AbortController();
  #said: string[] = [];
  #saidAt = -Infinity;

  /** What the guide calls itself: "Microsoft Zira - English (United States)" is Zira. */
  get name(): string | undefined {
    return this.#voice?.name.replace(/^Microsoft |\s*[-(].*| Online/g, "");
  }

  add(words: string): void {
    const sentences = (this.#unfinished + words).split(/(?<=[.!?…]["”)]?)\s+|(?<=[。！？])|\n+/);
    this.#unfinished = sentences.pop() ?? "";
    for (const sentence of sentences) this.#enqueue(sentence);
  }

  /** No more words will follow those that were added. */
  flush(): void {
    this.#enqueue(this.#unfinished);
    this.#unfinished = "";
  }

  finished(signal: AbortSignal): Promise<void> {
    return waitFor(this.sentence, () => this.sentence.value === "", signal);
  }

  hush(): void {
    this.#queue.length = 0;
    this.#unfinished = "";
    this.#hushed.abort();
    this.#hushed = new AbortController();
    if (this.sentence.value) synthesis?.cancel();
    this.sentence.set("");
  }

  /** Whether the microphone has only heard the loudspeakers. */
  isEcho(heard: string): boolean {
    if (!this.#voice || (!this.sentence.value && performance.now() - this.#saidAt > ECHO_MS)) return false;
    const said = new Set(this.#said.flatMap(wordsOf));
    const words = wordsOf(heard);
    return words.filter((word) => said.has(word)).length >= 0.75 * words.length;
  }

  #enqueue(sentence: string): void {
    if (!wordsOf(sentence).length) return;
    this.#queue.push(sentence.trim());
    if (!this.sentence.value) this.#speakAll(this.#hushed.signal).catch(() => {});
  }

  async #speakAll(hushed: AbortSignal): Promise<void> {
    for (let sentence = this.#queue.shift(); sentence; sentence = this.#queue.shift()) {
      this.#said = [...this.#said.slice(-3), sentence];
      this.sentence.set(sentence);
      await this.#speak(sentence, hushed).finally(() => {
        this.#saidAt = performance.now();
      });
      hushed.throwIfAborted();
    }
    this.sentence.set("");
  }

  /** A voice that fails leaves the caption up, and one that never says it has ended is not waited for. */
  #speak(sentence: string, hushed: AbortSignal): Promise<unknown> {
    const readingS = 0.5 + sentence.length / READ_LETTERS_A_SECOND;
    if (!this.#voice) return sleep(readingS, hushed);
    const utterance = new SpeechSynthesisUtterance(sentence);
    utterance.voice = this.#voice;
    utterance.lang = this.#voice.lang;
    const ended = new Promise((resolve, reject) => {
      utterance.onend = resolve;
      utterance.onerror = () => sleep(readingS, hushed).then(resolve, reject);
    });
    synthesis?.speak(utterance);
    return Promise.race([ended, sleep(4 + 2.5 * readingS, hushed)]);
  }
}
