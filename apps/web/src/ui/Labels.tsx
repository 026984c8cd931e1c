import type { Label } from "@engine/commands";
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { session, useReading } from "../app/current";

function written({ name, text, kind, left, baseline, em, leader, colour }: Label, index: number) {
  return (
    <g key={colour ? index : `${kind} ${name}`} class={kind} fill={colour}>
      {leader && <line {...leader} />}
      <text x={left} y={baseline} font-size={em}>
        {text}
      </text>
    </g>
  );
}

/** The engine places the names. The page writes them, so that they stay sharp when the picture is not. */
export function Labels() {
  const layer = useRef<SVGSVGElement>(null);
  const opacity = useReading(({ status }) => status.overlay_opacity);
  useLayoutEffect(() => {
    const { engine, viewport } = session;
    const { current: svg } = layer;
    // At once and not in a later render, so that a name never trails what it names.
    return viewport.drawn.listen(() => {
      const { width, height } = viewport.size;
      const box = `0 0 ${width} ${height}`;
      if (svg?.getAttribute("viewBox") !== box) svg?.setAttribute("viewBox", box);
      if (svg) render(engine.call("labels").map(written), svg);
    });
  }, []);
  return <svg ref={layer} class="labels" role="img" aria-label="Names" style={{ opacity }} />;
}
