// A Chat Completions endpoint on loopback whose every reply the test writes, and stand-ins for speech.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { expect, type Page } from "@playwright/test";

interface Body {
  model: string;
  stream: boolean;
  tools: { type: string; function: { name: string; parameters: { type: string } } }[];
  messages: {
    role: string;
    content: string;
    tool_call_id?: string;
    tool_calls?: { id: string; type: string; function: { arguments: string } }[];
  }[];
}

type Call = [name: string, values: object | string];

/** The rules that the API and the stricter servers hold a request to. */
function expectValid({ stream, tools, messages }: Body): void {
  expect(stream).toBe(true);
  for (const { type, function: tool } of tools)
    expect(`${type} ${tool.name} ${tool.parameters.type}`).toMatch(/^function [\w-]{1,64} object$/);
  expect(messages.map(({ role }) => role[0]).join("")).toMatch(/^su(a(u|t+))*$/);
  const calls = messages.flatMap(({ tool_calls = [] }) => tool_calls);
  expect(messages.flatMap(({ tool_call_id }) => tool_call_id ?? [])).toEqual(calls.map(({ id }) => id));
  for (const call of calls) expect(typeof JSON.parse(call.function.arguments)).toBe("object");
  for (const { content } of messages) expect(typeof content).toBe("string");
}

let callCount = 0;

export class Exchange {
  readonly at = Date.now();
  closed = false;

  constructor(
    readonly request: IncomingMessage,
    readonly body: Body,
    readonly response: ServerResponse,
  ) {
    response.on("close", () => {
      this.closed = true;
    });
  }

  get heard(): string {
    return this.body.messages.findLast(({ role }) => role === "user")?.content ?? "";
  }

  /** The view that came with the visitor's last words. */
  get view() {
    return JSON.parse([...this.heard.matchAll(/^\[The view now: (.*)\]$/gm)].at(-1)?.[1] ?? "null");
  }

  /** Of the last reply that called tools. */
  get results() {
    const { messages } = this.body;
    const later = messages.slice(messages.findLastIndex(({ tool_calls }) => tool_calls) + 1);
    return later.filter(({ role }) => role === "tool").map(({ content }) => JSON.parse(content));
  }

  event(data: object | string): void {
    if (!this.response.headersSent) this.response.writeHead(200, { "Content-Type": "text/event-stream" });
    this.response.write(`data: ${typeof data === "string" ? data : JSON.stringify(data)}\r\n\r\n`);
  }

  delta(delta: object, finish_reason: string | null = null): void {
    this.event({ object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason }] });
  }

  /** Words and arguments go out a few letters at a time, and the calls' fragments take turns. */
  reply(words: string, ...calls: Call[]): void {
    this.delta({ role: "assistant", content: null });
    for (const content of words.match(/.{1,7}/gsu) ?? []) this.delta({ content });
    const fragments = calls.map(([name, values], index) => {
      const id = `call_${callCount++}`;
      this.delta({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] });
      return (typeof values === "string" ? values : JSON.stringify(values)).match(/.{1,5}/gs) ?? [];
    });
    for (let place = 0; fragments.some((all) => all[place]); place++)
      for (const [index, all] of fragments.entries())
        if (all[place]) this.delta({ tool_calls: [{ index, function: { arguments: all[place] } }] });
    this.finish(calls.length ? "tool_calls" : "stop");
  }

  finish(reason: string): void {
    this.delta({}, reason);
    this.event({ choices: [], usage: { total_tokens: 1 } });
    this.event("[DONE]");
    this.response.end();
  }
}

export class ScriptedModel {
  readonly waiting: Exchange[] = [];
  readonly #server = createServer(async (request, response) =>
    this.waiting.push(new Exchange(request, (await json(request)) as Body, response)),
  );

  async start(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/v1`;
  }

  async next(): Promise<Exchange> {
    await expect.poll(() => this.waiting.length, { intervals: [20] }).toBeGreaterThan(0);
    const exchange = this.waiting.shift() as Exchange;
    expectValid(exchange.body);
    return exchange;
  }

  stop(): void {
    this.#server.closeAllConnections();
    this.#server.close();
  }
}

export interface Speech {
  said: string[];
  /** While set, the sentence in hand does not end until `release`. */
  holding: boolean;
  release(): void;
  listening: boolean;
  hear(words: string): void;
}

declare global {
  const speech: Speech;
}

/** A headless browser has no voices and no microphone. */
export async function fakeSpeech(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const state: Speech = { said: [], holding: false, release() {}, listening: false, hear() {} };
    const voices = ["Ada", "Brook"].map((name) => ({
      name,
      voiceURI: name,
      lang: "en-GB",
      localService: true,
    }));
    const speechSynthesis = Object.assign(new EventTarget(), {
      getVoices: () => voices,
      cancel() {},
      speak(utterance: { text: string; voice: { name: string }; onend(): void }) {
        state.said.push(`${utterance.voice.name}: ${utterance.text}`);
        state.release = () => {
          state.holding = false;
          utterance.onend();
        };
        if (!state.holding) setTimeout(utterance.onend);
      },
    });
    class SpeechSynthesisUtterance {
      constructor(readonly text: string) {}
    }
    class SpeechRecognition {
      onresult?: (event: object) => void;
      start() {
        state.listening = true;
        state.hear = (transcript) =>
          this.onresult?.({ resultIndex: 0, results: [Object.assign([{ transcript }], { isFinal: true })] });
      }
      abort() {
        state.listening = false;
      }
    }
    const fakes = { speech: state, speechSynthesis, SpeechSynthesisUtterance, SpeechRecognition };
    for (const [name, value] of Object.entries(fakes)) Object.defineProperty(window, name, { value });
  });
}
