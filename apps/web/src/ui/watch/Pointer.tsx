import { ArrowRight } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { session } from "../../app/current";
import { attempt } from "../../app/session";
import { turnTo } from "../../app/watching";

/** Of the way from the middle to the frame's edges, where it is clear of the bars and the card. */
const REACH = { x: 0.86, up: 0.76, down: 0.36 };

/** An arrow toward the selection while that is out of the frame. */
export function Pointer() {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const { engine, viewport } = session;
    const place = () => {
      const { current: arrow } = button;
      const { width, height } = viewport.size;
      const [x, y] = (session.selecting.value && engine.call("selection_place")) || [width / 2, height / 2];
      const [right, down] = [(2 * x) / width - 1, (2 * y) / height - 1];
      if (!arrow) return;
      arrow.hidden = Math.max(Math.abs(right), Math.abs(down)) <= 1;
      if (arrow.hidden) return;
      const beyond = Math.max(Math.abs(right) / REACH.x, down / REACH.down, -down / REACH.up);
      arrow.style.left = `${50 + (50 * right) / beyond}%`;
      arrow.style.top = `${50 + (50 * down) / beyond}%`;
      arrow.style.rotate = `${Math.atan2(down * height, right * width)}rad`;
    };
    return viewport.drawn.listen(place);
  }, []);
  return (
    <div class="over-sky">
      <button
        ref={button}
        type="button"
        class="pointer"
        hidden
        aria-label="Turn to the selection"
        title="Turn to the selection"
        onClick={() => attempt(turnTo(String(session.values.selection)))}
      >
        <ArrowRight size={20} aria-hidden />
      </button>
    </div>
  );
}
