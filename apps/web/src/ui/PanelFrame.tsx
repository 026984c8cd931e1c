import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { messageOf } from "../engine/engine";
import type { Panel } from "./panel";

/** How far each panel was scrolled, since it is mounted only while it shows. */
const scrolled = new Map<string, number>();

/** A panel that fails says so, and the rest of the planetarium carries on. */
export function PanelFrame({ panel }: { panel: Panel }) {
  const [error, retry] = useErrorBoundary((cause) => console.error(cause));
  const frame = useRef<HTMLElement>(null);
  useLayoutEffect(() => frame.current?.scrollTo(0, scrolled.get(panel.id) ?? 0), []);
  const remember = () => scrolled.set(panel.id, frame.current?.scrollTop ?? 0);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it
    <section class="panel" aria-label={panel.title} tabIndex={0} ref={frame} onScroll={remember}>
      {error ? (
        <div class="section">
          <p class="problem">{messageOf(error)}</p>
          <button type="button" class="button" onClick={retry}>
            Try again
          </button>
        </div>
      ) : (
        <panel.Body />
      )}
    </section>
  );
}
