// One streamed Chat Completions reply, through the relay of `earthshine serve`.
import { createParser } from "eventsource-parser";
import { siteRoot } from "../app/site";

export interface ToolCall {
  id: string;
  type: "function";
  function: { name: string; arguments: string };
  /** Some servers sign their calls here, and want that back. */
  extra_content?: unknown;
}

/** A model's reasoning, which servers give under one of these names and want back under the same. */
export interface Reasoning {
  reasoning_content?: string;
  reasoning?: string;
  reasoning_details?: ReasoningDetail[];
}

interface ReasoningDetail {
  type?: string;
  index?: number;
  text?: string;
  summary?: string;
}

export interface Message extends Reasoning {
  role: "user" | "assistant" | "tool";
  content: string;
  tool_calls?: ToolCall[];
  tool_call_id?: string;
}

interface Fragment extends Partial<Omit<ToolCall, "function">> {
  index?: number;
  function?: { name?: string; arguments?: string | object };
}

interface Fault {
  message?: string;
  status?: number;
  retry_after?: number;
}

interface Chunk {
  error?: Fault | string;
  choices?: {
    delta?: Reasoning & { content?: string; refusal?: string; tool_calls?: Fragment[] };
    finish_reason?: string;
  }[];
}

export class ChatError extends Error {
  readonly status: number | undefined;
  readonly retryAfterS: number | undefined;

  constructor(fault: Fault | string) {
    const { message, status, retry_after }: Fault = typeof fault === "string" ? { message: fault } : fault;
    super(String(message ?? "The model failed").slice(0, 300));
    this.status = status;
    this.retryAfterS = retry_after;
  }
}

const MOST_CALLS = 8;
const MOST_LETTERS = 2400;
/** The relay sends a comment each second, so this much silence means that it has gone. */
const RELAY_SILENCE_MS = 20_000;

/** Nine letters and digits, which is the narrowest form that any server asks for. */
const newId = (): string => Math.random().toString(36).slice(2, 11).padEnd(9, "0");

class Reply {
  readonly calls: ToolCall[] = [];
  readonly reasoning: Reasoning = {};
  finished = false;
  readonly #open = new Map<number | undefined, ToolCall>();
  #raw = "";
  #told = 0;

  constructor(private readonly onWords: (words: string) => void) {}

  take(data: string): void {
    if (data === "[DONE]") this.finished = true;
    else if (data) this.#takeChunk(JSON.parse(data));
  }

  #takeChunk({ error, choices }: Chunk): void {
    if (error) throw new ChatError(error);
    const { delta, finish_reason: reason } = choices?.[0] ?? {};
    const words = delta?.content || delta?.refusal;
    if (typeof words === "string") this.#takeWords(words);
    if (delta) this.#takeReasoning(delta);
    for (const fragment of delta?.tool_calls ?? []) this.#takeFragment(fragment);
    if (reason === "content_filter") throw new ChatError("The model's provider withheld that reply");
    if (reason === "length") throw new ChatError("The model ran out of room: give it a larger context");
    if (reason) this.finished = true;
  }

  #takeReasoning(delta: Reasoning): void {
    const { reasoning } = this;
    for (const key of ["reasoning_content", "reasoning"] as const)
      if (typeof delta[key] === "string") reasoning[key] = (reasoning[key] ?? "") + delta[key];
    for (const piece of delta.reasoning_details ?? []) {
      reasoning.reasoning_details ??= [];
      const last = reasoning.reasoning_details.at(-1);
      // Words come in pieces, with any signature on the last. Encrypted blocks come whole.
      const key = piece.type === "reasoning.text" ? "text" : piece.type === "reasoning.summary" && "summary";
      if (key && last && last.type === piece.type && last.index === piece.index)
        Object.assign(last, piece, { [key]: (last[key] ?? "") + (piece[key] ?? "") });
      else reasoning.reasoning_details.push(piece);
    }
  }

  /** Local models think aloud between tags before they answer. */
  #takeWords(words: string): void {
    this.#raw += words;
    if ("<think>".startsWith(this.#raw.trimStart())) return;
    const spoken = this.#raw.replace(/^\s*<think>[\s\S]*?(<\/think>|$)/, "");
    if (spoken.length > MOST_LETTERS) throw new ChatError("The model went on for too long");
    if (spoken.length > this.#told) this.onWords(spoken.slice(this.#told));
    this.#told = spoken.length;
  }

  /** Fragments belong together by index, but some servers give every call the index 0, or none. */
  #takeFragment({ index, id, function: part, extra_content }: Fragment): void {
    let call = this.#open.get(index);
    if (!call || (id ? id !== call.id : part?.name && call.function.name)) {
      if (this.calls.length === MOST_CALLS) throw new ChatError("The model asked for too much at once");
      call = { id: id || newId(), type: "function", function: { name: "", arguments: "" } };
      this.#open.set(index, call);
      this.calls.push(call);
    }
    const more = part?.arguments ?? "";
    call.function.name ||= part?.name ?? "";
    call.function.arguments += typeof more === "string" ? more : JSON.stringify(more);
    if (extra_content) call.extra_content = extra_content;
  }
}

async function post(messages: Message[], password: string, signal: AbortSignal) {
  const response = await fetch(new URL("guide/chat", siteRoot), {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Guide-Password": encodeURIComponent(password) },
    body: JSON.stringify({ messages }),
    signal,
  }).catch(() => Promise.reject(new ChatError("The planetarium's server cannot be reached")));
  if (response.ok && response.body) return response.body.pipeThrough(new TextDecoderStream()).getReader();
  const refusal: Chunk = await response.json().catch(() => ({}));
  throw new ChatError(refusal.error ?? `The planetarium's server answered ${response.status}`);
}

/** Words are handed over as they come. Calls are given only once the whole reply is in. */
export async function complete(
  messages: Message[],
  password: string,
  signal: AbortSignal,
  onWords: (words: string) => void,
): Promise<{ calls: ToolCall[]; reasoning: Reasoning }> {
  const reply = new Reply(onWords);
  const parser = createParser({ onEvent: ({ data }) => reply.take(data) });
  const reader = await post(messages, password, signal);
  const hangUp = () => void reader.cancel().catch(() => {});
  try {
    for (;;) {
      const timer = setTimeout(hangUp, RELAY_SILENCE_MS);
      const { value } = await reader.read().catch(() => ({ value: undefined }));
      clearTimeout(timer);
      signal.throwIfAborted();
      if (value === undefined) break;
      parser.feed(value);
    }
  } catch (error) {
    hangUp();
    throw error instanceof ChatError || signal.aborted
      ? error
      : new ChatError("The model's reply made no sense");
  }
  if (!reply.finished) throw new ChatError("The model's reply broke off");
  return { calls: reply.calls, reasoning: reply.reasoning };
}

/** The model's name, or undefined where none is set, as on a plain web server. */
export async function findModel(): Promise<string | undefined> {
  const response = await fetch(new URL("guide/status", siteRoot)).catch(() => undefined);
  const status: Chunk & { model?: string } = (await response?.json().catch(() => undefined)) ?? {};
  if (response?.status === 403 && status.error) throw new ChatError(status.error);
  return typeof status.model === "string" ? status.model : undefined;
}
