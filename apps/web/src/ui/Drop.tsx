import type { Aim } from "@engine/commands";
import { Orbit, PersonStanding } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { frameSubject } from "../app/commands";
import { session, useSession } from "../app/current";
import { reducedMotion } from "../app/preferences";
import { attempt } from "../app/session";
import { TAP_SLOP_PX, viewportPoint } from "../viewport/gestures";
import { IconButton } from "./controls";
import { place } from "./format";
import { Rope } from "./rope";

const DROP_S = 8;
const REDUCED_DROP_S = 0.4;

interface Hand {
  clientX: number;
  clientY: number;
}

const aimFrom = (hand: Hand) => session.engine.call("aim_drop", viewportPoint(session.viewport, hand));

function drop({ site }: Aim): void {
  const falling = session.leaveBy(["drop", { site, seconds: reducedMotion.value ? REDUCED_DROP_S : DROP_S }]);
  session.afoot = true;
  attempt(falling);
}

function stayInOrbit(): void {
  session.engine.call("cancel_drop");
  session.viewport.changed();
}

/** For the keyboard and for a plain click. */
function dropInTheMiddle(): void {
  const { left, top, width, height } = session.viewport.canvas.getBoundingClientRect();
  const aim = aimFrom({ clientX: left + width / 2, clientY: top + height / 2 });
  if (aim) drop(aim);
  else stayInOrbit();
}

function Curve({ hand, aim }: { hand: Hand; aim: Aim | null }) {
  const path = useRef<SVGPathElement>(null);
  const [rope] = useState(() => new Rope());
  const curve = aim?.curve.map(([x, y]) => ({
    x: x / session.viewport.pixelRatio + session.viewport.canvas.offsetLeft,
    y: y / session.viewport.pixelRatio,
  }));
  rope.hold(curve ?? []);
  useEffect(() => {
    let request = 0;
    const swing = (nowMs: number) => {
      const points = reducedMotion.value ? rope.rest : rope.swing(nowMs / 1000);
      path.current?.setAttribute(
        "d",
        points.map(({ x, y }, at) => `${at ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join(""),
      );
      request = requestAnimationFrame(swing);
    };
    swing(performance.now());
    return () => cancelAnimationFrame(request);
  }, []);
  const marker = curve?.at(-1);
  return (
    <svg class="rope" role="img" aria-label="The path of the drop">
      <path ref={path} />
      {marker && <circle cx={marker.x} cy={marker.y} r="7" />}
      <PersonStanding x={hand.clientX - 14} y={hand.clientY - 26} size={28} strokeWidth={1.75} />
    </svg>
  );
}

/** The figure that is dragged onto a world. On the ground, the way back. */
export function Drop() {
  const { status } = useSession();
  const [aiming, setAiming] = useState<{ hand: Hand; aim: Aim | null }>();
  const grip = useRef<{ from: Hand; dragged: boolean; held: boolean }>();
  const cancel = () => {
    if (!grip.current?.held) return;
    grip.current.held = false;
    setAiming(undefined);
    stayInOrbit();
  };
  const move = (hand: PointerEvent) => {
    if (!grip.current?.held) return;
    const { from } = grip.current;
    grip.current.dragged ||=
      Math.hypot(hand.clientX - from.clientX, hand.clientY - from.clientY) > TAP_SLOP_PX;
    if (!grip.current.dragged) return;
    if (!aiming) session.viewport.changed();
    setAiming({ hand, aim: isOver(hand) ? null : aimFrom(hand) });
  };
  const release = (hand: PointerEvent) => {
    if (!grip.current?.held) return;
    const aim = grip.current.dragged && !isOver(hand) && aimFrom(hand);
    if (!aim) return cancel();
    grip.current.held = false;
    setAiming(undefined);
    drop(aim);
  };

  if (status.arm === "ground")
    return <IconButton icon={Orbit} label="Return to orbit" action="frame" onClick={frameSubject} />;
  if (!status.subject.has_ground) return null;
  return (
    <>
      {aiming && <Curve {...aiming} />}
      {aiming && (
        <p class="hint aim" role="status">
          {aiming.aim
            ? `Release to land at ${place(aiming.aim.latitude_deg, aiming.aim.longitude_deg, 1)}`
            : "Release to stay in orbit"}
        </p>
      )}
      <IconButton
        icon={PersonStanding}
        class="icon-button figure"
        label={`Drag onto ${status.subject.name} to stand on it`}
        onPointerDown={(from) => {
          if (from.button !== 0) return;
          from.currentTarget.setPointerCapture(from.pointerId);
          from.currentTarget.focus();
          grip.current = { from, dragged: false, held: true };
        }}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={cancel}
        onLostPointerCapture={cancel}
        onKeyDown={({ key }) => key === "Escape" && cancel()}
        onClick={({ detail }) => (detail === 0 || !grip.current?.dragged) && dropInTheMiddle()}
      />
    </>
  );
}

/** Putting the figure back where it came from cancels the drop. */
function isOver({ clientX, clientY, currentTarget }: PointerEvent): boolean {
  const { left, right, top, bottom } = (currentTarget as Element).getBoundingClientRect();
  return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
}
