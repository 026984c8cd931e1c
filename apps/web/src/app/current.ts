import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { isPending, messageOf } from "../engine/engine";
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

export interface Answer<Result> {
  /** The last answer stays while the next is on its way. */
  value?: Result;
  problem?: string;
  waiting: boolean;
}

/** Asks the engine whenever the arguments change, waiting for data if need be. No verb asks nothing. */
export function useAnswer<Result>(verb: string | undefined, values: object = {}): Answer<Result> {
  const question = `${verb} ${JSON.stringify(values)}`;
  const [late, setLate] = useState<{ question: string; answer: Answer<Result> }>();
  const last = useRef<Result | undefined>(undefined);
  const prompt = useMemo((): Answer<Result> => {
    try {
      return { value: verb ? session.engine.call<Result>(verb, values) : undefined, waiting: false };
    } catch (error) {
      return isPending(error)
        ? { value: last.current, waiting: true }
        : { problem: messageOf(error), waiting: false };
    }
  }, [question]);
  useEffect(() => {
    if (!verb || !prompt.waiting) return;
    const asking = new AbortController();
    session.engine.ask<Result>(verb, values, asking.signal).then(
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
