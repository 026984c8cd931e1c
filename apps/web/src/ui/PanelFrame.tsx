import { useErrorBoundary } from "preact/hooks";
import { messageOf } from "../engine/engine";
import type { Panel } from "./panel";

/** A panel that fails says so, and the rest of the planetarium carries on. */
export function PanelFrame({ panel }: { panel: Panel }) {
  const [error, retry] = useErrorBoundary((cause) => console.error(cause));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it
    <section class="panel" aria-label={panel.title} tabIndex={0}>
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
