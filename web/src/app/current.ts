import { useEffect, useState } from "preact/hooks";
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

export interface Answer<Result> {
  /** The last answer stays while the next is on its way. */
  value?: Result;
  problem?: string;
  waiting: boolean;
}

/** Asks the engine whenever the arguments change, waiting for data if need be. No verb asks nothing. */
export function useAnswer<Result>(verb: string | undefined, values: object = {}): Answer<Result> {
  const [answer, setAnswer] = useState<Answer<Result>>({ waiting: verb !== undefined });
  useEffect(() => {
    if (!verb) return setAnswer({ waiting: false });
    try {
      return setAnswer({ value: session.engine.call<Result>(verb, values), waiting: false });
    } catch (error) {
      if (!isPending(error)) return setAnswer({ problem: messageOf(error), waiting: false });
    }
    const asking = new AbortController();
    setAnswer(({ value }) => ({ value, waiting: true }));
    session.engine.ask<Result>(verb, values, asking.signal).then(
      (value) => setAnswer({ value, waiting: false }),
      (error) => asking.signal.aborted || setAnswer({ problem: messageOf(error), waiting: false }),
    );
    return () => asking.abort();
  }, [verb, JSON.stringify(values)]);
  return answer;
}
