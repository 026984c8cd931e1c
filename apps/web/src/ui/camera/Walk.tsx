import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { walkBy } from "../../app/commands";
import { IconButton, Row } from "../controls";

const WAYS = [
  [ArrowLeft, "left", 0, -1],
  [ArrowUp, "ahead", 1, 0],
  [ArrowDown, "back", -1, 0],
  [ArrowRight, "right", 0, 1],
] as const;

const halt = () => walkBy({ ahead: 0, right: 0, up: 0 });

/** For one with no keyboard: each walks while it is held. */
export function Walk() {
  useEffect(() => halt, []);
  return (
    <Row label="Walk">
      {WAYS.map(([icon, way, ahead, right]) => (
        <IconButton
          key={way}
          icon={icon}
          class="icon-button held"
          label={`Walk ${way}`}
          onPointerDown={({ currentTarget, pointerId }) => {
            currentTarget.setPointerCapture(pointerId);
            walkBy({ ahead, right, up: 0 });
          }}
          onLostPointerCapture={halt}
          onKeyDown={({ key }) => (key === " " || key === "Enter") && walkBy({ ahead, right, up: 0 })}
          onKeyUp={halt}
          onContextMenu={(event) => event.preventDefault()}
        />
      ))}
    </Row>
  );
}
