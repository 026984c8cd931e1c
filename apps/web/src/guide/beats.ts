import { messageOf } from "../engine/engine";
import { TAKEN, type Values } from "./camera";
import { ChatError, complete, type ToolCall } from "./chat";
import { Conversation } from "./conversation";
import type { Performer, Show } from "./show";
import { sleep } from "./waiting";

const GENTLE = ["orbit", "approach", "pull_back", "reveal"];
/** Replies in a row that do not linger, and stops in a row that the visitor has not spoken between. */
const MOST_REPLIES = 8;
const MOST_STOPS = 24;
/** An introduction needs few, and so the first request fits a local model's default context. */
const OPENING_OBJECTS = 3;
const MOST_RETRIES = 2;
const LONGEST_RETRY_S = 30;

/** What has been done for one reply. */
interface Turn {
  /** It answers the visitor, so the camera need not wait for any words. */
  prompt: boolean;
  moved: boolean;
  lingered: boolean;
  /** It needed the camera, which the visitor has. */
  overruled: boolean;
}

/** Arguments that are no JSON object are blanked, since servers refuse a conversation that holds them. */
function valuesOf({ function: call }: ToolCall): Values | undefined {
  const text = call.arguments.trim() || "{}";
  call.arguments = "{}";
  try {
    const values: unknown = JSON.parse(text);
    if (typeof values !== "object" || !values || Array.isArray(values)) return undefined;
    call.arguments = text;
    return values as Values;
  } catch {
    return undefined;
  }
}

/** The model chooses and speaks, and this keeps the time. */
export class Beats implements Performer {
  readonly #conversation = new Conversation();
  #begun = false;

  constructor(
    private readonly show: Show,
    private readonly password: string,
  ) {}

  async perform(signal: AbortSignal, words?: string): Promise<"waiting"> {
    this.show.activity.set("Thinking");
    const view = await this.show.camera.read("describe_view", {}, signal);
    signal.throwIfAborted();
    if (!this.#begun && Array.isArray(view.on_screen)) view.on_screen.splice(OPENING_OBJECTS);
    this.#conversation.hear(`[The view now: ${JSON.stringify(view)}]\n${words ?? this.#cue()}`);
    for (let replies = 0, stops = 0; ; replies++) {
      if (replies === MOST_REPLIES) throw new ChatError("The model is going round in circles");
      if (stops === MOST_STOPS) throw new ChatError("That was a long tour. Resume to hear more");
      const turn = { prompt: !replies && !stops, moved: false, lingered: false, overruled: false };
      if (!(await this.#takeTurn(turn, signal)) || turn.overruled) break;
      if (turn.lingered) [replies, stops] = [-1, stops + 1];
    }
    this.show.activity.set("Speaking");
    await this.show.voice.finished(signal);
    return "waiting";
  }

  #cue(): string {
    if (this.#begun) return "[The visitor has pressed Resume. Carry on from this view.]";
    const { name } = this.show.voice;
    const voice = name
      ? `Your voice is called ${JSON.stringify(name)}: use that name if it is a person's. `
      : "";
    return `[The visitor has just started the guide. ${voice}Introduce yourself as an AI guide, and say briefly what they can ask for. Do not move yet.]`;
  }

  /** One reply and all that it asks for. False if it asks for nothing. */
  async #takeTurn(turn: Turn, signal: AbortSignal): Promise<boolean> {
    const { words, calls, reasoning } = await this.#ask(signal);
    if (!words && !calls.length && turn.prompt) throw new ChatError("The model gave no answer");
    this.#begun = true;
    const answers = this.#conversation.reply(words, calls, reasoning);
    const jobs = calls.map((call, index) => ({ name: call.function.name, values: valuesOf(call), index }));
    jobs.sort((a, b) => Number(a.name === "linger") - Number(b.name === "linger"));
    for (const { name, values, index } of jobs) {
      const result = await this.#carryOut(name, values, turn, signal).catch((error) => ({
        error: messageOf(error),
      }));
      signal.throwIfAborted();
      turn.overruled ||= !this.show.camera.held && !this.show.camera.verbs.get(name)?.reads_only;
      answers[index]?.(result);
    }
    return calls.length > 0;
  }

  async #ask(signal: AbortSignal) {
    const { show } = this;
    let words = "";
    const hear = (more: string) => {
      if (words || more.trim()) show.say(more, words !== "");
      words = (words + more).trimStart();
    };
    for (let retries = 0; ; retries++) {
      show.activity.set("Thinking");
      try {
        const reply = await complete(this.#conversation.messages(), this.password, signal, hear);
        signal.throwIfAborted();
        show.voice.flush();
        return { words, ...reply };
      } catch (error) {
        const busy = error instanceof ChatError && (error.status === 429 || error.status === 503) && !words;
        const waitS = (busy && error.retryAfterS) || 2 ** (retries + 1);
        if (!busy) throw error;
        if (retries === MOST_RETRIES || waitS > LONGEST_RETRY_S)
          throw new ChatError(`${messageOf(error)} Try again in ${waitS} seconds`);
        show.activity.set(`${messageOf(error)} Trying again in ${waitS} s`);
        await sleep(waitS, signal);
      }
    }
  }

  async #carryOut(
    name: string,
    values: Values | undefined,
    turn: Turn,
    signal: AbortSignal,
  ): Promise<Values> {
    const { camera, voice, activity } = this.show;
    const verb = camera.verbs.get(name);
    if (!values) throw new Error("The arguments must be one JSON object");
    if (name === "linger") return this.#linger(Number(values.seconds ?? 4), turn, camera.whileHeld(signal));
    if (!verb) throw new Error(`There is no tool called "${name}"`);
    if (verb.reads_only) return camera.read(name, values, signal);
    if (!camera.held) throw new Error(TAKEN);
    if (!verb.moves) return camera.act(name, values, signal);
    if (turn.moved) throw new Error("Only one move is made for each reply");
    turn.moved = true;
    if (GENTLE.includes(name)) return camera.drift(name, values, signal);
    if (!turn.prompt) await voice.finished(camera.whileHeld(signal));
    activity.set("Travelling");
    return camera.travel(name, values, signal);
  }

  async #linger(seconds: number, turn: Turn, signal: AbortSignal): Promise<Values> {
    if (!(seconds >= 0 && seconds <= 60)) throw new Error("seconds: give a number from 0 to 60");
    if (turn.lingered) throw new Error("The pause has been made already");
    turn.lingered = true;
    this.show.activity.set("Speaking");
    await this.show.voice.finished(signal);
    this.show.activity.set("Lingering");
    await sleep(seconds, signal);
    return { pause_is_over: true };
  }
}
