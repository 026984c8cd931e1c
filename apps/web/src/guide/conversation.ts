import type { Message, Reasoning, ToolCall } from "./chat";

/** Well within the relay's limits, and with the tools about 16,000 tokens. */
const MOST_MESSAGES = 80;
const MOST_LETTERS = 40_000;
const MOST_RESULT_LETTERS = 8000;

/** What the model is reminded of. Wherever it is cut short, it stays a conversation that servers accept. */
export class Conversation {
  readonly #messages: Message[] = [];
  /** A server that gives reasoning_content may insist on it in every reply, even in one that we make up. */
  #noReasoning: Reasoning = {};

  /** Some servers insist that the visitor and the guide take turns. */
  hear(content: string): void {
    const last = this.#messages.at(-1);
    if (last?.role === "tool") this.#messages.push({ role: "assistant", content: "…", ...this.#noReasoning });
    if (last?.role === "user") last.content = `${last.content.slice(-MOST_RESULT_LETTERS)}\n${content}`;
    else this.#messages.push({ role: "user", content });
  }

  /** Every call has a result from the start. Returns the functions that put the real ones in their place. */
  reply(content: string, calls: ToolCall[], reasoning: Reasoning): ((result: object) => void)[] {
    if (reasoning.reasoning_content !== undefined) this.#noReasoning = { reasoning_content: "" };
    const reply: Message = { role: "assistant", content, ...this.#noReasoning, ...reasoning };
    if (calls.length) this.#messages.push({ ...reply, tool_calls: calls });
    else if (content) this.#messages.push(reply);
    return calls.map(({ id }) => {
      const message: Message = { role: "tool", tool_call_id: id, content: '{"interrupted":true}' };
      this.#messages.push(message);
      return (result) => {
        const text = JSON.stringify(result);
        message.content =
          text.length <= MOST_RESULT_LETTERS ? text : `${text.slice(0, MOST_RESULT_LETTERS)} [cut short]`;
      };
    });
  }

  /** The oldest go first, but the visitor's last words and the last reply stay. */
  messages(): Message[] {
    const all = this.#messages;
    const isTooLong = () => all.length > MOST_MESSAGES || JSON.stringify(all).length > MOST_LETTERS;
    while (isTooLong()) {
      const laterWords = all.findIndex(({ role }, index) => index > 0 && role === "user");
      const laterReply = all.findIndex(({ role }, index) => index > 1 && role === "assistant");
      if (laterWords > 0) all.splice(0, laterWords);
      else if (laterReply > 0) all.splice(1, laterReply - 1);
      else break;
    }
    return all;
  }
}
