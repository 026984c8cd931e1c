import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Arguments, type Command, isPending, messageOf, type Result } from "../engine/engine";
import { useSignal } from "./cell";
import type { Session } from "./session";

/** The page's one session. It is there before anything of the interface is mounted. */
export let session: Session;

export function beginSession(begun: Session): void {
  session = begun;
}

/** The session, for a component that shows its readings and should follow them. */
export function useSession(): Session {
  useSignal(session.changed);
  return session;
}

/** One reading, for a component that is too large to render again whenever any other changes. */
export function useReading<Reading>(read: (session: Session) => Reading): Reading {
  const [, setReading] = useState(() => read(session));
  useLayoutEffect(() => session.changed.listen(() => setReading(read(session))), []);
  return read(session);
}

export interface Answer<Value> {
  /** The last answer stays while the next is on its way. */
  value?: Value;
  problem?: string;
  waiting: boolean;
}

/** Asks the engine whenever the arguments or `inputs` change, waiting for data if need be. No name asks nothing. */
export function useAnswer<Name extends Command>(
  name: Name | undefined,
  values: Arguments<Name>,
  inputs: unknown[] = [],
): Answer<Result<Name>> {
  type Answered = Answer<Result<Name>>;
  const question = JSON.stringify([name, values, inputs]);
  const [late, setLate] = useState<{ question: string; answer: Answered }>();
  const last = useRef<Result<Name> | undefined>(undefined);
  const prompt = useMemo((): Answered => {
    try {
      return { value: name && session.engine.call(name, values), waiting: false };
    } catch (error) {
      return isPending(error)
        ? { value: last.current, waiting: true }
        : { problem: messageOf(error), waiting: false };
    }
  }, [question]);
  useEffect(() => {
    if (!name || !prompt.waiting) return;
    const asking = new AbortController();
    session.engine.ask(name, values, asking.signal).then(
      (value) => setLate({ question, answer: { value, waiting: false } }),
      (error) =>
        asking.signal.aborted || setLate({ question, answer: { problem: messageOf(error), waiting: false } }),
    );
    return () => asking.abort();
  }, [question]);
  const answer = prompt.waiting && late?.question === question ? late.answer : prompt;
  last.current = answer.value;
  return answer;
}
