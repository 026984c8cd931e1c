import { messageOf } from "../engine/engine";
import { Cell } from "./cell";

export interface Notice {
  /** A later notice on the same topic takes its place. */
  topic: string;
  text: string;
  problem: boolean;
  remedy?: { label: string; run(): void };
}

const BRIEF_MS = 5000;

export const notices = new Cell<Notice[]>([]);

export function dismiss(topic: string): void {
  if (notices.value.some((notice) => notice.topic === topic))
    notices.set(notices.value.filter((notice) => notice.topic !== topic));
}

function post(notice: Notice): void {
  notices.set([...notices.value.filter(({ topic }) => topic !== notice.topic), notice]);
}

/** Goes away by itself. */
export function tell(text: string, topic = "news"): void {
  const notice = { topic, text, problem: false };
  post(notice);
  setTimeout(() => notices.value.includes(notice) && dismiss(topic), BRIEF_MS);
}

/** The engine begins a refusal with a field's key. Here that becomes the control's label, or is left out. */
export function inPlainWords(error: unknown, label?: string): string {
  const text = messageOf(error).replace(/^[a-z_]+(\.[a-z_]+)*( \([\w-]+\))?: /, label ? `${label}: ` : "");
  // A file's name keeps its case.
  return text.replace(/^[a-z](?=[a-z']*[ ,:])/, (letter) => letter.toUpperCase());
}

/** Stays until it is dismissed. */
export function complain(error: unknown, topic = "act"): void {
  if (error instanceof DOMException && error.name === "AbortError") return;
  post({ topic, text: inPlainWords(error), problem: true });
}

/** A problem with a button that ends it. */
export function offer(text: string, topic: string, remedy: NonNullable<Notice["remedy"]>): void {
  post({ topic, text, problem: true, remedy });
}
